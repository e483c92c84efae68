import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { questionOf, type Question } from "../../contract/question.ts";
import type { Vote } from "../../contract/vote.ts";
import { tasksOfQuestions } from "../../db/tables/tasks.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { timeAfter } from "../../ranking/timeline.ts";
import type { Context } from "../context.ts";
import { remarksIn } from "../rulings/derive.ts";
import { applyDirty, applyVotes } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { assertMayDecide, directRows } from "./lead-ruling.ts";

/** Accepting a cycle also takes back any order that it was given. */
async function acceptCycle(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  writer: Writer,
  question: Question,
  vote: Vote,
): Promise<boolean> {
  const { key, images } = question;
  const accepted = batch.journal.acceptedCycles.get(key);
  const pairs = pairsIn(batch, question);
  const isNews = accepted?.account !== actor.id || !isDeepStrictEqual(remarksIn(accepted), remarksIn(vote));
  if (isNews) {
    const source = { by: actor.name, account: actor.id, answered: timeAfter(pairs).toISOString() };
    await writer.appendJournal([{ type: "cycle-accepted", images, tasks: [], ...source, ...remarksIn(vote) }]);
  }
  const rulings = pairs.flatMap((pair) => pair.rulings.filter(({ review }) => review.question === key));
  await applyVotes(context, batch, writer, [key], { by: actor.name, rulings });
  return isNews;
}

async function orderCycle(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  writer: Writer,
  { key, images }: Question,
  vote: Vote,
): Promise<boolean> {
  const rows = directRows(batch, actor, images, vote);
  await writer.appendMatches(rows);
  const { acceptedCycles, leadsCycles } = batch.journal;
  if (acceptedCycles.has(key) || leadsCycles.get(key)?.type === "cycle-accepted") {
    await writer.appendJournal([{ type: "cycle-reopened", by: actor.name, images, tasks: [] }]);
  }
  // The votes that an acceptance silenced count again, beneath the order.
  await applyVotes(context, batch, writer, [key]);
  return rows.length > 0;
}

/** Puts a cycle that reviewers were asked in order, or accepts it, above their votes. `images` are as the lead saw them. */
export function ruleCycleAsLead(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  images: string[],
  vote: Vote,
): Promise<void> {
  const question = questionOf(images);
  return batch.commit(actor, async (writer, events) => {
    if (vote.pick) throw new TiebreakError("invalid", "wrong-vote", "a cycle takes an order, or accept");
    const tasks = await tasksOfQuestions(context.db.sql, batch.id, [question.key]);
    if (pairsIn(batch, question).length < 3 || tasks.length === 0) {
      throw new TiebreakError("not-found", "unknown-cycle", "no reviewer was asked about such a cycle");
    }
    for (const right of images.slice(1)) await assertMayDecide(context, actor, batch, { left: images[0]!, right });
    // Votes that came first go into the file first.
    await applyDirty(context, batch, writer);
    const isNews = await (vote.accept
      ? acceptCycle(context, actor, batch, writer, question, vote)
      : orderCycle(context, actor, batch, writer, question, vote));
    if (isNews) events.push({ type: "ruling.made", images, vote });
  });
}
