import { randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import { questionOf } from "../../contract/question.ts";
import type { ImageRef, MatchRow } from "../../contract/rows.ts";
import type { PICKS, Remarks } from "../../contract/vote.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { rulingRow, withdrawalRow } from "../../ranking/rulings.ts";
import type { Context, ServedBatch } from "../context.ts";
import { assertImageOf, requireImage } from "../served-image.ts";
import { applyDirty } from "./write-rulings.ts";

/** Two images by hash, as the lead saw them. */
export interface Sides {
  left: string;
  right: string;
}

export interface LeadRuling extends Sides, Remarks {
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
      throw new TiebreakError("conflict", "retired", "one of the images is retired, so its games do not count");
    }
    await requireImage(batch, sha256);
    if (!(await db.showing.findFirst({ where: { userId: actor.id, batchId: batch.id, sha256 } }))) {
      throw new TiebreakError("conflict", "not-shown", "both images must be fetched before a ruling");
    }
  }
}

/** The votes so far on the pair, and on every cycle through it, would overturn the lead when next derived. */
async function voidVotes({ db }: Context, batch: ServedBatch, { left, right }: Sides): Promise<void> {
  await db.task.updateMany({
    where: {
      batchId: batch.id,
      // An excluded reviewer may be let back in.
      state: { in: ["answered", "excluded"] },
      AND: [{ question: { contains: left } }, { question: { contains: right } }],
    },
    data: { state: "void", slot: null },
  });
}

function appendLeadRow(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sides: Sides,
  rowFor: (writer: Writer) => Promise<MatchRow | null>,
): Promise<void> {
  return batch.write(async (writer) => {
    await assertMayDecide(context, actor, batch, sides);
    // Votes that came first go into the file first.
    await applyDirty(context, batch, writer);
    const row = await rowFor(writer);
    if (!row) return;
    await voidVotes(context, batch, sides);
    await writer.appendMatches([row]);
    context.batches.changed(batch);
  });
}

/** An image keeps the name that pairs.jsonl knows it by, since the last name there is the one that `rank` prints. */
async function refOf(batch: ServedBatch, sha256: string): Promise<ImageRef> {
  return batch.ledger.images.get(sha256) ?? requireImage(batch, sha256);
}

/** Rules on any two images, above the judge and the votes so far. A pair that never met gets its row in pairs.jsonl. */
export function ruleAsLead(context: Context, actor: Actor, batch: ServedBatch, ruling: LeadRuling): Promise<void> {
  const { left, right, pick, confidence, criteria, note } = ruling;
  return appendLeadRow(context, actor, batch, ruling, async (writer) => {
    if (!batch.ledger.between(left, right)) {
      await writer.appendPairs([newPairRow(await refOf(batch, left), await refOf(batch, right))]);
    }
    const winner = pick === "left" ? left : pick === "right" ? right : null;
    return rulingRow(
      batch.ledger.between(left, right)!,
      { left, winner, bothBad: pick === "neither", by: actor.name, confidence, criteria, note },
      { id: randomUUID(), question: questionOf([left, right]).key, lead: true },
    );
  });
}

/** Takes every ruling on a pair back, so that the judge's looks count again. With none, it does nothing. */
export function withdrawAsLead(context: Context, actor: Actor, batch: ServedBatch, sides: Sides): Promise<void> {
  return appendLeadRow(context, actor, batch, sides, async () => {
    const pair = batch.ledger.between(sides.left, sides.right);
    return pair?.ruling ? withdrawalRow(pair, actor.name, { id: randomUUID(), lead: true }) : null;
  });
}
