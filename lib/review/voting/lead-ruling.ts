import { randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import { questionOf, spotCheckOf } from "../../contract/question.ts";
import type { ImageRef, MatchRow } from "../../contract/rows.ts";
import type { PICKS, Remarks, Vote } from "../../contract/vote.ts";
import { moveTasks, tasksOfQuestions } from "../../db/tables/tasks.ts";
import type { Writer } from "../../folder/records/writer.ts";
import type { Pair } from "../../ranking/pair.ts";
import { rulingRow, withdrawalRow } from "../../ranking/rulings.ts";
import { timeAfter } from "../../ranking/timeline.ts";
import type { Context } from "../context.ts";
import { saysTheSame } from "../rulings/derive-pair.ts";
import { applyDirty, applyVotes } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { assertImageOf, requireImage } from "../served-image.ts";
import { decisionsIn, pairsIn } from "../tasks/decisions.ts";

/** Two images by hash, as the lead saw them. */
export interface Sides {
  left: string;
  right: string;
}

interface LeadRuling extends Sides, Remarks {
  pick: (typeof PICKS)[number];
}

/** Throws unless these are two different images of the batch. */
export async function assertPairOf(batch: ServedBatch, { left, right }: Sides): Promise<void> {
  if (left === right) throw new TiebreakError("invalid", "identical", "a pair is two different images");
  for (const sha256 of [left, right]) await assertImageOf(batch, sha256);
}

export async function assertMayDecide({ db }: Context, actor: Actor, batch: ServedBatch, sides: Sides): Promise<void> {
  batch.assertTakesDecisions();
  await assertPairOf(batch, sides);
  for (const sha256 of [sides.left, sides.right]) {
    if (batch.journal.retired.has(sha256)) {
      throw new TiebreakError("conflict", "retired", "one of the images is retired, so its comparisons do not count");
    }
    await requireImage(batch, sha256);
    if (!(await db.showing.findFirst({ where: { userId: actor.id, batchId: batch.id, sha256 } }))) {
      throw new TiebreakError("conflict", "not-shown", "both images must be fetched before a ruling");
    }
  }
}

/** An image keeps the name that pairs.jsonl knows it by, since the last name there is the one that `rank` prints. */
async function refOf(batch: ServedBatch, sha256: string): Promise<ImageRef> {
  return batch.ledger.images.get(sha256) ?? requireImage(batch, sha256);
}

/** The rows of a lead's direct ruling on a pair or a cycle; none if it stands already. `images` are as the lead saw them. */
export function directRows(batch: ServedBatch, actor: Actor, images: readonly string[], vote: Vote): MatchRow[] {
  const answered = timeAfter(pairsIn(batch, { images: [...images] })).toISOString();
  const source = { question: questionOf(images).key, lead: true, accounts: [actor.id], answered };
  const rows = decisionsIn(images, vote, actor.name).map((decision) =>
    rulingRow(batch.ledger.between(decision.left, decision.right)!, decision, { id: randomUUID(), ...source }),
  );
  return rows.every((row) => saysTheSame(row, batch.ledger.pairs.get(row.pair)!.ruling)) ? [] : rows;
}

/** Rules on any two images, above the judge and the answers. A pair that never met gets its row in pairs.jsonl. */
export function ruleAsLead(context: Context, actor: Actor, batch: ServedBatch, ruling: LeadRuling): Promise<void> {
  const { left, right, pick, confidence, criteria, note } = ruling;
  const [images, vote] = [[left, right], { pick, confidence, criteria, note }];
  return batch.commit(actor, async (writer, events) => {
    await assertMayDecide(context, actor, batch, ruling);
    // Votes that came first go into the file first.
    await applyDirty(context, batch, writer);
    if (!batch.ledger.between(left, right)) {
      await writer.appendPairs([newPairRow(await refOf(batch, left), await refOf(batch, right))]);
    }
    const rows = directRows(batch, actor, images, vote);
    await writer.appendMatches(rows);
    await applyVotes(context, batch, writer, [questionOf(images).key]);
    if (rows.length > 0) events.push({ type: "ruling.made", images, vote });
  });
}

/** The pair is asked again. An order for a cycle through it still stands on its other two pairs. */
async function withdrawAnswers(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  writer: Writer,
  pair: Pair,
): Promise<void> {
  const images = [pair.a.sha256, pair.b.sha256];
  const answered = timeAfter([pair]).toISOString();
  const covering = pair.rulings.flatMap(({ review }) => (review.tasks && review.question) ?? []);
  await writer.appendMatches([
    withdrawalRow(pair, actor.name, { id: randomUUID(), lead: true, accounts: [actor.id], answered }),
  ]);
  // After the row, which already rules them out: a crash in between is mended at the next deal.
  const keys = [questionOf(images).key, spotCheckOf(images).key];
  await moveTasks(context.db.sql, "withdraw", await tasksOfQuestions(context.db.sql, batch.id, keys));
  // Bringing somebody back leaves their withdrawn votes alone, so this is the last chance for their remarks.
  await applyVotes(context, batch, writer, [...new Set([...keys, ...covering])]);
}

/**
 * Takes back a lead's direct ruling, so that the answers stand again; where none stands, withdraws the answers so far.
 * With `only`, it does nothing unless the ruling with that id stands, so that the request can be sent twice.
 */
export function withdrawAsLead(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sides: Sides,
  only?: string,
): Promise<void> {
  const images = [sides.left, sides.right];
  return batch.commit(actor, async (writer, events) => {
    await assertMayDecide(context, actor, batch, sides);
    await applyDirty(context, batch, writer);
    const pair = batch.ledger.between(sides.left, sides.right);
    if (!pair?.ruling || (only !== undefined && pair.ruling.review.id !== only)) return;
    if (!pair.ruling.review.lead) {
      await withdrawAnswers(context, actor, batch, writer, pair);
      return void events.push({ type: "answers.withdrawn", images });
    }
    const rulings = pair.rulings.filter(({ review }) => review.lead);
    await applyVotes(context, batch, writer, [questionOf(images).key], { by: actor.name, rulings });
    events.push({ type: "ruling.taken-back", images });
  });
}
