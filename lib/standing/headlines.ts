import type { Goal } from "../contract/goal.ts";
import { count } from "../contract/wording/count.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { goalName } from "../triage/stop-signal.ts";
import type { BatchPlan } from "./batch-plan.ts";
import type { Objection, ObjectionCode } from "./objections.ts";

// No sentence here names an image, since reviewers read them too.

function imagesNotCompared(amount: number): string {
  return `${count(amount, "image has", "images have")} not been compared yet`;
}

export function settledWords({ goal, met }: BatchPlan): string {
  return `The ${goalName(goal)} is ${met === "likely" ? "very likely " : ""}settled`;
}

export function reviewHeadline({ answersLeft, goal }: BatchPlan, uncompared: number): string {
  const answers = answersLeft === 1 ? "One more answer" : `About ${count(answersLeft, "more answer")}`;
  const estimate = `${answers} should settle the ${goalName(goal)}.`;
  return uncompared > 0
    ? `${imagesNotCompared(uncompared)}, and ${estimate[0]!.toLowerCase()}${estimate.slice(1)}`
    : estimate;
}

function causeOf(code: ObjectionCode, amount: number, goal: Goal, { revision }: Snapshot): string {
  const isSeveral = goal.kind === "top" && goal.k > 1;
  const winner = isSeveral ? `One of the top ${goal.k}` : "The winner";
  const level = revision.hasRanking
    ? `The ${isSeveral ? `last place of the top ${goal.k}` : "first place"} is a dead heat`
    : "The images are not ranked";
  const causes: Record<ObjectionCode, string> = {
    "image-missing": "An image is missing or has changed",
    invalid: "The judge’s verdict is not valid",
    open: `The ${goalName(goal)} is not settled`,
    "not-compared": `${imagesNotCompared(amount)}${revision.summary ? ", and a verdict alone takes no new pairs" : ""}`,
    "dead-heat": level,
    "no-images": "There is no image to choose",
    finding: `${winner} has a serious finding`,
    "does-not-fit": `${winner} does not fit the brief`,
    "unknown-check": `${winner} has a check that nobody has answered`,
    "both-bad": `${winner} was in a pair voted “both bad”`,
    "failed-check": `${winner} fails a check`,
    "not-new": `${winner} was already there when the batch was sent back`,
    "needs-fixes": `${winner} fits the brief only with fixes`,
  };
  return causes[code];
}

/** Gives the first of the objections as the cause. */
export function decideHeadline(objections: readonly Objection[], goal: Goal, snapshot: Snapshot): string {
  const { code } = objections[0]!;
  const amount = objections.filter((other) => other.code === code).length;
  return `${causeOf(code, amount, goal, snapshot)}, so a lead must decide.`;
}
