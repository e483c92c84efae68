import type { Box } from "../../contract/box.ts";
import { boxSchema, faultSchema, type Fault } from "../../contract/evidence.ts";
import { FIT_VERDICTS, isObject, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { isAdded, judgesOwn, markOf } from "./amend.ts";
import { nameOfCheck, passOf } from "./checks.ts";
import type { Projection } from "./project.ts";

export interface AssessedCheck {
  check: string;
  pass: boolean | null;
  region: string;
  box: Box | null;
  fault: Omit<Fault, "check"> | null;
  /** Who answered it, if a person did. */
  by: string | null;
  /** Null for a check that people added. */
  judge: { pass: boolean | null } | null;
}

/** How one image fits the brief, read from `fit` whatever else is wrong with it. */
export interface Assessment {
  verdict: string | null;
  hardFails: string[];
  checks: AssessedCheck[];
  /** Who gave the verdict, if a person did. */
  by: string | null;
  judgeVerdict: string | null;
}

export const UNASSESSED: Assessment = { verdict: null, hardFails: [], checks: [], by: null, judgeVerdict: null };

const classedSchema = faultSchema.omit({ check: true });

function shown(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function readCheck(check: JsonObject): AssessedCheck {
  return {
    check: nameOfCheck(check),
    pass: passOf(check),
    region: shown(check.region ?? ""),
    box: isObject(check.box) ? (boxSchema.safeParse(check.box).data ?? null) : null,
    fault: isObject(check.fault) ? (classedSchema.safeParse(check.fault).data ?? null) : null,
    by: textIn(markOf(check).by) || null,
    judge: isAdded(check) ? null : { pass: passOf(judgesOwn(check)) },
  };
}

function readRow(row: JsonObject): Assessment {
  return {
    verdict: textIn(row.verdict) || null,
    hardFails: [row.hard_fails ?? []].flat().map(shown).filter(Boolean),
    checks: objectsIn(row.checks).map(readCheck),
    by: textIn(markOf(row).by) || null,
    judgeVerdict: textIn(judgesOwn(row).verdict) || null,
  };
}

/** Of two rows for one image, the stricter verdict counts, and the checks of both. */
function merge(first: Assessment, second: Assessment): Assessment {
  const strictness = ({ verdict }: Assessment): number => FIT_VERDICTS.findIndex((known) => known === verdict);
  return {
    ...(strictness(second) > strictness(first) ? second : first),
    hardFails: [...new Set([...first.hardFails, ...second.hardFails])],
    checks: [...first.checks, ...second.checks],
  };
}

/** By hash, for each image that has a row in `fit`. */
export function assessmentsOf({ verdict, letters }: Pick<Projection, "verdict" | "letters">): Map<string, Assessment> {
  const assessments = new Map<string, Assessment>();
  for (const row of objectsIn(verdict.fit)) {
    const image = letters.imageOf(row.id);
    if (image === undefined) continue;
    const earlier = assessments.get(image);
    assessments.set(image, earlier ? merge(earlier, readRow(row)) : readRow(row));
  }
  return assessments;
}
