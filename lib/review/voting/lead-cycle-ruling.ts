import { randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { questionOf, type Question } from "../../contract/question.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { Vote } from "../../contract/vote.ts";
import { retractionRow, rulingRow } from "../../ranking/rulings.ts";
import type { Context, ServedBatch } from "../context.ts";
import { decisionsOf, pairsIn } from "./derive.ts";
import { assertMayDecide } from "./lead-ruling.ts";
import { applyDirty } from "./write-rulings.ts";

function orderRows(batch: ServedBatch, { key, images }: Question, vote: Vote, by: string): MatchRow[] {
  return decisionsOf({ images: images.join("|"), vote: JSON.stringify(vote), reviewerName: by }).map((decision) =>
    rulingRow(batch.ledger.between(decision.left, decision.right)!, decision, {
      id: randomUUID(),
      question: key,
      lead: true,
    }),
  );
}

/** Accepting a cycle takes back any order that it was given. */
function retractionRows(batch: ServedBatch, question: Question, by: string): MatchRow[] {
  return pairsIn(batch, question).flatMap((pair) => {
    const undone = pair.rulings.filter(({ review }) => review.question === question.key);
    return undone.length > 0 ? [retractionRow(pair, undone, by, randomUUID())] : [];
  });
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
  const asked = { batchId: batch.id, question: question.key };
  return batch.write(async (writer) => {
    if (vote.pick) throw new TiebreakError("invalid", "wrong-vote", "a cycle takes an order, or accept");
    if (pairsIn(batch, question).length < 3 || (await context.db.task.count({ where: asked })) === 0) {
      throw new TiebreakError("not-found", "unknown-cycle", "no reviewer was asked about such a cycle");
    }
    for (const right of images.slice(1)) await assertMayDecide(context, actor, batch, { left: images[0]!, right });
    // Votes that came first go into the file first.
    await applyDirty(context, batch, writer);
    await context.db.task.updateMany({ where: { ...asked, state: "answered" }, data: { state: "void", slot: null } });

    const by = actor.name;
    await writer.appendMatches(
      vote.accept ? retractionRows(batch, question, by) : orderRows(batch, question, vote, by),
    );
    if (vote.accept) {
      await writer.appendJournal([{ type: "cycle-accepted", by, images, tasks: [], note: vote.note || undefined }]);
    } else if (batch.journal.acceptedCycles.has(question.key)) {
      await writer.appendJournal([{ type: "cycle-reopened", by, images, tasks: [] }]);
    }
    context.batches.changed(batch);
  });
}
