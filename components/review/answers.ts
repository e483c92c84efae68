import type { Answer } from "@/lib/api/client/answers";
import type { Act, Remarks, Vote } from "@/lib/api/client/tasks";

/** The answers that stand after `acts`, oldest first. A revised answer keeps its place. */
export function standingAnswers(earlier: readonly Answer[], acts: readonly Act[]): Answer[] {
  const answers = new Map(earlier.map((answer) => [answer.task.id, answer]));
  for (const act of acts) {
    if (act.kind === "vote") answers.set(act.task.id, { task: act.task, vote: act.vote });
    if (act.kind === "undo") answers.delete(act.task.id);
  }
  return [...answers.values()];
}

/** A vote in a few words. `names` are the images' places. */
export function describeVote({ pick, order }: Vote, names: readonly string[]): string {
  if (order) return order.map((position) => names[position]).join(" › ");
  if (!pick) return "A true cycle";
  return { left: names[0]!, right: names[1]!, tie: "Equal", neither: "Both bad" }[pick];
}

/** The position of the image that a vote puts first, if any. */
export function bestOf({ pick, order }: Vote): number | undefined {
  if (pick === "left") return 0;
  return pick === "right" ? 1 : order?.[0];
}

export function remarksOf({ confidence, criteria, note }: Remarks): Remarks {
  return {
    confidence: confidence ?? undefined,
    criteria: criteria?.length ? criteria : undefined,
    note: note?.trim() || undefined,
  };
}
