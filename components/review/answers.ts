import type { Answer } from "@/lib/api/client/answers";
import type { Act, Remarks, Vote } from "@/lib/api/client/tasks";

/** The answers after `acts`, oldest first. A revised answer keeps its place, and what the server `told` later prevails. */
export function standingAnswers(told: readonly Answer[], acts: readonly Act[]): Answer[] {
  const known = new Map(told.map((answer) => [answer.task.id, answer]));
  const answers = new Map(known);
  for (const act of acts) {
    const { id } = act.task;
    const answer = known.get(id);
    if (answer && answer.task.seq >= act.seq) continue;
    if (act.kind === "vote") answers.set(id, { task: act.task, vote: act.vote });
    if (act.kind === "undo") answers.delete(id);
  }
  // The server tells only of the latest, so an answer of this sitting that it leaves out may be older than all of those.
  const oldest = told.length > 0 ? Math.min(...told.map(({ task }) => task.seq)) : 0;
  const older = new Set(acts.flatMap(({ task, seq }) => (seq < oldest && !known.has(task.id) ? task.id : [])));
  return [...answers.values()].sort((x, y) => Number(older.has(y.task.id)) - Number(older.has(x.task.id)));
}

/** A vote in a few words. `names` are the images' places. */
export function describeVote({ pick, order }: Vote, names: readonly string[]): string {
  if (order) return order.map((position) => names[position]).join(" › ");
  if (!pick) return "No order";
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
