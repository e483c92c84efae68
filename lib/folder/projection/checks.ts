import { describeBox } from "../../contract/box.ts";
import { checkKey, suitsAnswer } from "../../contract/faults.ts";
import type { ImageEvidence } from "../../contract/journal/standing-evidence.ts";
import { isObject, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { added, amend, isAdded, judgesOwn } from "./amend.ts";

export function nameOfCheck({ check }: JsonObject): string {
  return textIn(check).trim() || "(unnamed)";
}

/** Anything but true and false is unknown. */
export function passOf({ pass }: JsonObject): boolean | null {
  return typeof pass === "boolean" ? pass : null;
}

function keyOf(check: JsonObject): string {
  return checkKey(nameOfCheck(check));
}

function fieldsFor(key: string, judged: boolean | null, { checks, faults }: ImageEvidence): JsonObject {
  const answer = checks.get(key);
  const fault = faults.get(key);
  return {
    ...(answer && { pass: answer.pass }),
    ...(answer?.box && { region: describeBox(answer.box), box: answer.box }),
    ...(fault &&
      suitsAnswer(fault.class, answer ? answer.pass : judged) && { fault: { class: fault.class, why: fault.why } }),
  };
}

/** One image's checks: the judge's with people's answers laid over them, then those that people added. */
export function projectChecks(stored: readonly unknown[], said: ImageEvidence): unknown[] {
  const earlier = new Map(
    objectsIn(stored)
      .filter(isAdded)
      .map((check) => [keyOf(check), check]),
  );
  const unasked = new Map(said.checks);
  const judges = stored
    .filter((check) => !isAdded(check))
    .map((check) => {
      if (!isObject(check)) return check;
      const own = judgesOwn(check);
      const key = keyOf(own);
      const fields = fieldsFor(key, passOf(own), said);
      unasked.delete(key);
      return Object.keys(fields).length > 0 ? amend(own, fields, { by: said.checks.get(key)?.by }) : own;
    });
  const peoples = [...unasked].map(([key, { check, by }]) => {
    const blank = { check, pass: null, region: null, box: undefined, fault: undefined };
    return added(earlier.get(key), { ...blank, ...fieldsFor(key, null, said) }, { by });
  });
  return [...judges, ...peoples];
}
