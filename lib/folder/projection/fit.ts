import { isSerious } from "../../contract/faults.ts";
import type { EvidenceOf } from "../../contract/journal/evidence-entries.ts";
import { ImageEvidence, type StandingEvidence } from "../../contract/journal/standing-evidence.ts";
import { isObject, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import { amend, isAdded, judgesOwn, withList } from "./amend.ts";
import { projectChecks } from "./checks.ts";
import type { Letters } from "./letters.ts";

const NOTHING_SAID = new ImageEvidence();

type Findings = readonly EvidenceOf<"finding">[];

/** People's verdict if they gave one. Otherwise the judge's, made stricter by their checks and never more lenient. */
function verdictFor(own: JsonObject, checks: JsonObject[], said: ImageEvidence, findings: Findings): JsonObject {
  const judged = [own.hard_fails ?? []].flat().filter(Boolean);
  const failedByJudge = (check: JsonObject): boolean => !isAdded(check) && judgesOwn(check).pass === false;
  const failed = checks.filter((check) => check.pass === false && !failedByJudge(check)).map(({ check }) => check);
  const serious = findings.map(({ severity, evidence }) => `${severity}: ${evidence}`);
  const hardFails = [...new Set([...(said.fit?.hardFails ?? [...judged, ...failed]), ...serious])];
  if (serious.length > 0 || (!said.fit && failed.length > 0)) return { verdict: "DOES NOT FIT", hard_fails: hardFails };
  if (!said.fit && said.checks.size === 0 && own.verdict !== undefined) return {};

  const verdict = said.fit?.verdict ?? own.verdict ?? "FITS";
  const isUnproven = verdict === "FITS" && checks.some((check) => check.pass !== true);
  return { verdict: isUnproven ? "FITS WITH FIXES" : verdict, hard_fails: hardFails };
}

/** Null for a row that people added, once nothing is left of it. */
function projectRow(row: JsonObject, said: ImageEvidence, findings: Findings): JsonObject | null {
  const own = withList(judgesOwn(row), "checks", (checks) => projectChecks(checks, said));
  const checks = objectsIn(own.checks);
  const isJudged = said.fit !== null || said.checks.size + findings.length > 0;
  const isOurs = isAdded(row) && own.verdict === undefined;
  if (!isJudged && !isOurs) return own;
  if (!isJudged && checks.length === 0) return null;
  return amend(own, verdictFor(own, checks, said, findings), { by: said.fit?.by, added: isOurs || undefined });
}

/**
 * The verdict with people's checks and fit verdicts. While it `isClosed`, an image with a blocker or major finding
 * does not fit, for the sake of callers that know nothing of findings.
 */
export function withFit(
  verdict: JsonObject,
  evidence: StandingEvidence,
  letters: Letters,
  isClosed: boolean,
): JsonObject {
  const serious = new Map<string | undefined, Findings>();
  for (const finding of isClosed ? [...evidence.findings.values()].filter(isSerious) : []) {
    serious.set(finding.image, [...(serious.get(finding.image) ?? []), finding]);
  }
  return withList(verdict, "fit", (stored) => {
    const judgedIds = new Set(objectsIn(stored).flatMap((row) => (isAdded(row) ? [] : [row.id])));
    const rows = stored.filter((row) => !(isObject(row) && isAdded(row) && judgedIds.has(row.id)));
    const listed = new Set(objectsIn(rows).map((row) => letters.imageOf(row.id)));
    const blanks = [...new Set([...evidence.images.keys(), ...serious.keys()])].flatMap((image) => {
      const id = image && !listed.has(image) && letters.of(image);
      return id ? [{ id, verdict: undefined, hard_fails: undefined, checks: [], reviewed: { added: true } }] : [];
    });
    return [...rows, ...blanks].flatMap((row) => {
      if (!isObject(row)) return [row];
      const image = letters.imageOf(row.id);
      return projectRow(row, evidence.images.get(image ?? "") ?? NOTHING_SAID, serious.get(image) ?? []) ?? [];
    });
  });
}
