import type { Actor } from "../../accounts/actor.ts";
import type { JournalEntry } from "../../contract/journal/journal-entries.ts";
import type { RulingEntry } from "../../contract/journal/summary-entries.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import { questionOf } from "../../contract/question.ts";
import type { ImageRef, PairRow } from "../../contract/rows.ts";
import { markDirty } from "../../db/tables/dirty-questions.ts";
import { markLetGo } from "../../db/tables/line-copies.ts";
import { moveTasks, tasksOfQuestions } from "../../db/tables/tasks.ts";
import { rowOfEntry } from "../../folder/records/ruling-entries.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Context } from "../context.ts";
import { imagesOfRuling, type LostRulings } from "../lost-rulings.ts";
import type { ReviewEvent } from "../review-event.ts";
import { writeRulings } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imagesOf } from "../tasks/task.ts";

function eventOf(type: "rulings.restored" | "rulings.let-go", lost: LostRulings): ReviewEvent {
  return { type, rulings: lost.count, pairs: [...lost.questions.values()].map(({ images }) => images) };
}

/** The keys of the questions whose votes the lost lines state. */
function votedQuestions({ copies }: LostRulings): string[] {
  const keyOf = (line: JournalEntry): string | false | undefined => {
    if (line.type === "ruling") return line.row.review.tasks && line.row.review.question;
    if (line.type === "cycle-accepted") return line.tasks.length > 0 && questionOf(line.images).key;
    return line.type === "answer" && line.deciding && line.question;
  };
  return [...new Set(copies.flatMap(({ line }) => keyOf(line) || []))];
}

function pairOf(batch: ServedBatch, entry: RulingEntry): Pair | undefined {
  const [a, b] = imagesOfRuling(batch, entry);
  return batch.ledger.between(a!, b!);
}

/** An image keeps the name that pairs.jsonl has for it, since the last name there is the one that `rank` prints. */
function missingPairs(batch: ServedBatch, rulings: readonly RulingEntry[]): PairRow[] {
  const named = (image: ImageRef): ImageRef => batch.ledger.images.get(image.sha256) ?? image;
  const kept = rulings.flatMap((entry) => (entry.pair && !pairOf(batch, entry) ? [entry.pair] : []));
  return [...new Map(kept.map((row) => [row.pair, row])).values()].map(({ pair, a, b, orders, images }) => ({
    ...newPairRow(named(a), named(b), images),
    pair,
    ...(orders && { orders }),
  }));
}

/** Writes the rulings that the folder has lost into it again, as they were. Says how many. */
export async function restoreRulings(context: Context, actor: Actor, batch: ServedBatch): Promise<number> {
  const count = await batch.commit(actor, async (writer, events) => {
    const { lost } = batch.copy;
    if (lost.count === 0) return 0;
    batch.assertTakesDecisions();
    // Their votes may have been undone or excluded meanwhile.
    const marks = votedQuestions(lost).map((question) => ({ batchId: batch.id, question }));
    await markDirty(context.db.sql, marks);
    const lines = lost.copies.map(({ line }) => line);
    const rulings = lines.filter((line) => line.type === "ruling");
    await writer.appendPairs(missingPairs(batch, rulings));
    await writer.appendJournal(lines.filter((line) => line.type !== "ruling"));
    await writer.appendMatches(rulings.map((entry) => rowOfEntry(pairOf(batch, entry)!, entry)));
    events.push(eventOf("rulings.restored", lost));
    return lost.count;
  });
  await writeRulings(context, batch);
  return count;
}

/** Gives up the rulings that the folder has lost. Their votes are withdrawn, so that the questions are asked again. */
export async function letRulingsGo(context: Context, actor: Actor, batch: ServedBatch): Promise<number> {
  const count = await batch.commit(actor, async () => {
    const { lost } = batch.copy;
    if (lost.count === 0) return 0;
    await context.changes.commit(async (sql, changes) => {
      const tasks = await tasksOfQuestions(sql, batch.id, votedQuestions(lost));
      const old = tasks.filter((task) => task.pickedAt && Number(task.pickedAt) <= lost.lastOn(imagesOf(task)));
      await moveTasks(sql, "withdraw", old);
      await markDirty(sql, old);
      await markLetGo(
        sql,
        batch.id,
        lost.copies.map(({ lineId }) => lineId),
      );
      changes.push({ actor, batchId: batch.id, events: [eventOf("rulings.let-go", lost)] });
    });
    await batch.copy.reload();
    return lost.count;
  });
  await writeRulings(context, batch);
  return count;
}
