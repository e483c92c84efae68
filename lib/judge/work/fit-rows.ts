import { describeBox } from "../../contract/box.ts";
import { promptDiff } from "../../contract/prompt-diff.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { isObject, newItems, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { definedOnly, isAdded, withList } from "../../folder/projection/amend.ts";
import { Letters } from "../../folder/projection/letters.ts";
import type { Locations } from "../../folder/search/locator.ts";
import type { Check, Walk } from "../answers.ts";

/** One image held against the checks. */
export interface Walked {
  image: ImageRef;
  checks: readonly Check[];
  walk: Walk;
  judge: string;
  /** Why the judge gave no answer, if it did not. */
  unanswered?: string;
}

type Answered = Check & Partial<Walk["answers"][number]>;

/** A check with no answer, or with two that differ, is unknown. */
function answersOf({ checks, walk }: Walked): Answered[] {
  return checks.map((check, at) => {
    const [given, ...others] = walk.answers.filter(({ number }) => number === at + 1);
    return { ...check, ...(others.every(({ answer }) => answer === given?.answer) && given) };
  });
}

function fitRow(id: string, answers: readonly Answered[], { judge, unanswered }: Walked): JsonObject {
  const hardFails = answers.filter(({ answer, essential }) => essential && answer === "no").map(({ check }) => check);
  const holds = answers.every(({ answer }) => answer === "yes");
  const checks = answers.map(({ check, answer, region, box }) => ({
    check,
    pass: answer === "yes" ? true : answer === "no" ? false : null,
    region: region || (box ? describeBox(box) : null),
    ...(box && { box }),
  }));
  const verdict = hardFails.length > 0 ? "DOES NOT FIT" : holds ? "FITS" : "FITS WITH FIXES";
  return definedOnly({ id, verdict, hard_fails: hardFails, checks, judge, unanswered });
}

function fixRows(item: JsonObject, answers: readonly Answered[], brief: string, { walk, judge }: Walked): JsonObject[] {
  return answers
    .filter(({ answer }) => answer === "no")
    .map(({ check, channel = "prompt", ...given }) => {
      const fix = given.fix || `Make this true: ${check}`;
      const text = walk.prompt || `${brief}\n${check}`;
      const prompt = { model: textIn(item.model) || null, text, diff: promptDiff(brief, text) };
      return { id: item.id, channel, fix, ...(channel === "prompt" && { prompt }), judge };
    });
}

/** Whether the built-in judge wrote a row of `fit` or `fixes`. No other row is ever replaced. */
export function isOurs(row: unknown): row is JsonObject {
  return isObject(row) && typeof row.judge === "string" && !isAdded(row);
}

/** The verdict with an image's `fit`, and `fixes` for what fails, in place of those of an earlier walk. */
export function withWalk(verdict: JsonObject, locations: Locations, walked: Walked): JsonObject {
  const listed = new Letters(verdict, locations).items.get(walked.image.sha256);
  const item = listed ?? newItems(objectsIn(verdict.items), [walked.image])[0]!;
  const answers = answersOf(walked);
  const others = (rows: unknown[]): unknown[] => rows.filter((row) => !(isOurs(row) && row.id === item.id));
  const withItem = listed ? verdict : withList(verdict, "items", (items) => [...items, item]);
  const withFit = withList(withItem, "fit", (rows) => [...others(rows), fitRow(item.id, answers, walked)]);
  return withList(withFit, "fixes", (rows) => [
    ...others(rows),
    ...fixRows(item, answers, textIn(verdict.brief), walked),
  ]);
}
