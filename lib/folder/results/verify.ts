import { isDeepStrictEqual } from "node:util";
import { judgementSection } from "../../contract/journal/judgement.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { isObject, itemsOf, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import { restatementOf } from "../../ranking/restate.ts";
import { openAlone } from "../batch/open-alone.ts";
import { JUDGEMENT, MATCHES, VERDICT } from "../disk/work-files.ts";
import { readJudgement } from "../records/judgement-file.ts";
import { viewSignoff, type SignoffView } from "../snapshot/signoff-view.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { subjectDifferences } from "../snapshot/subject-record.ts";
import type { StandingSignoff } from "../snapshot/verdict-source.ts";

const ROW_FIGURES = ["rank", "strength", "wins", "losses", "ties", "close_to_next"] as const;
const SIGNED_FACTS = ["result", "by", "at", "subject", "reason", "automatic", "round", "goal", "met", "open"] as const;

interface Verification {
  /** Whether there is a sign-off, and nothing differs. */
  holds: boolean;
  /** As it is now. */
  subject: string;
  signoff: SignoffView | null;
  differences: string[];
  /** What is worth knowing, but leaves the sign-off standing. */
  warnings: string[];
}

type Names = (file: unknown, image: ImageRef) => boolean;

/** verdict.json may still call a renamed image by its item's name. */
function namesIn({ stored, locations }: Snapshot): Names {
  const listed = new Map<unknown, string | undefined>(itemsOf(stored).map((item) => [item.file, item.sha256]));
  return (file, image) => file === locations.fileOf(image) || listed.get(file) === image.sha256;
}

function rankingDifferences({ stored, report, revision }: Snapshot, names: Names): string[] {
  if (!revision.hasRanking) return [];
  const rows = objectsIn(stored.ranking);
  const wrong = report.ranking.flatMap((computed, index) => {
    const row = rows[index] ?? {};
    const where = `${VERDICT}: ranking row ${index + 1}`;
    if (!names(row.file, computed)) return `${where} should be ${computed.file}`;
    const figures = ROW_FIGURES.filter((key) => row[key] !== computed[key]);
    return figures.map((key) => `${where} (${computed.file}) has ${key} ${row[key]}, but it is ${computed[key]}`);
  });
  const listed = objectsIn(stored.abstained).length;
  return [
    ...wrong,
    ...(rows.length > report.ranking.length ? [`${VERDICT}: the ranking has rows for images that do not count`] : []),
    // The judge's own tool lists a ruled tie too, so more is no fault.
    ...(listed < report.abstained.length
      ? [`${VERDICT} lists ${listed} of ${report.abstained.length} abstained pairs`]
      : []),
  ];
}

function reviewOf({ review }: JsonObject): JsonObject {
  return isObject(review) ? review : {};
}

/** Where verdict.json, which callers read, says something else than the records do. */
function verdictDifferences(snapshot: Snapshot, signoff: StandingSignoff, names: Names): string[] {
  const { stored, verdict } = snapshot;
  const review = reviewOf(stored);
  const told = isObject(review.signoff) ? review.signoff : {};
  const chosen: unknown[] = Array.isArray(told.chosen) ? told.chosen : [];
  const isTold =
    SIGNED_FACTS.every((key) => isDeepStrictEqual(told[key], signoff[key])) &&
    chosen.length === signoff.chosen.length &&
    signoff.chosen.every((image, index) => names(chosen[index], image));
  const untrue = [
    ...(isTold ? [] : ["review.signoff"]),
    ...["status", "fit", "fixes", "score", "score_anchors"].filter(
      (key) => !isDeepStrictEqual(stored[key], verdict[key]),
    ),
    ...["findings", "ratings"]
      .filter((key) => !isDeepStrictEqual(review[key], reviewOf(verdict)[key]))
      .map((key) => `review.${key}`),
  ];
  return untrue.map((key) => `${VERDICT}: ${key} is not what was signed off`);
}

/** An item whose name now leads to another picture would mislead a caller; one whose file has moved only fails them. */
function movedItems({ stored, locations }: Snapshot): { replaced: string[]; renamed: string[] } {
  const moved = { replaced: [] as string[], renamed: [] as string[] };
  for (const { id, file, sha256 } of itemsOf(stored)) {
    const [there, found] = [locations.hashes.get(file), locations.found.get(sha256 ?? "")];
    if (!found || there === sha256) continue;
    if (there) moved.replaced.push(`item ${id}: ${file} has changed; the image that was signed off is ${found.file}`);
    else moved.renamed.push(`item ${id}: ${file} is now ${found.file}`);
  }
  return moved;
}

function recordWarnings({ revision, journal }: Snapshot): string[] {
  const text = readJudgement(revision.workDir);
  return journal.history
    .filter((entry) => !text.includes(judgementSection(entry)))
    .map(
      ({ type, at }) =>
        `${JUDGEMENT} does not have the ${type === "signoff" ? "sign-off" : "reopening"} of ${at} as review.jsonl does`,
    );
}

/** Recomputes the hashes, the ranking and the subject from the folder alone, and names what differs. */
export async function verifyFolder(workDir: string): Promise<Verification> {
  const batch = await openAlone(workDir);
  const snapshot = await batch.snapshot();
  const { signoff, subject } = snapshot;
  const names = namesIn(snapshot);
  const { replaced, renamed } = movedItems(snapshot);
  const unsigned =
    batch.journal.history.length > 0
      ? "the batch was reopened after its last sign-off"
      : "nobody has signed the batch off";
  const isMisread = signoff?.stale === false && restatementOf(batch.ledger).changed;
  const differences = [
    ...(signoff ? subjectDifferences(snapshot, signoff) : [unsigned]),
    ...snapshot.missing,
    ...snapshot.problems,
    ...replaced,
    ...rankingDifferences(snapshot, names),
    ...(signoff?.stale === false ? verdictDifferences(snapshot, signoff, names) : []),
  ];
  return {
    holds: differences.length === 0,
    subject,
    signoff: viewSignoff(snapshot),
    differences: [...new Set(differences)],
    warnings: [
      ...renamed,
      ...batch.records.warnings(),
      ...recordWarnings(snapshot),
      ...(isMisread
        ? [`${MATCHES} is not restated as it would be now, so the judge's own tool may rank otherwise`]
        : []),
    ],
  };
}
