import { questionOfKey } from "../contract/question.ts";
import { coalesced } from "../folder/turns.ts";
import type { Writer } from "../folder/writer.ts";
import type { Context, ServedBatch } from "./context.ts";
import { derive } from "./derive.ts";
import { memoBy } from "./memo.ts";
import { prepareRuling } from "./prepare-ruling.ts";
import { decidingTasks } from "./rule.ts";

/** Keeps a query's parameters within what either database takes. */
const DIRTY_PER_STEP = 500;

/** Derives the ruling of every dirty question, and appends those that differ. Call it inside `batch.write`. */
export async function applyDirty(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  const { db, batches } = context;
  // A vote that crossed a sign-off stays dirty, and is written when the batch is reopened.
  if (batch.journal.signoff) return;
  const batchId = batch.id;
  for (let more = true; more;) {
    const dirty = await db.dirtyQuestion.findMany({ where: { batchId }, orderBy: { id: "asc" }, take: DIRTY_PER_STEP });
    if (dirty.length === 0) return;
    const keys = [...new Set(dirty.map((row) => row.question))];
    const tasks = await db.task.findMany({ where: { batchId, question: { in: keys } } });
    for (const key of keys) {
      const own = tasks.filter((task) => task.question === key);
      const question = questionOfKey(key);
      const deciding = decidingTasks(own);
      if (deciding.length > 0) await prepareRuling(context, batch, writer, question);
      const { rows, entries } = derive(batch, question, own, deciding);
      await writer.appendMatches(rows);
      await writer.appendJournal(entries);
    }
    batches.changed(batch);
    await db.dirtyQuestion.deleteMany({ where: { id: { in: dirty.map((row) => row.id) } } });
    more = dirty.length === DIRTY_PER_STEP;
  }
}

const writerOf = memoBy((batch: ServedBatch, context: Context) =>
  coalesced(() => batch.write((writer) => applyDirty(context, batch, writer))),
);

/** Resolves once every question marked dirty before the call is in the folder. Votes in a burst share one lock. */
export function writeRulings(context: Context, batch: ServedBatch): Promise<void> {
  return writerOf(batch, context)();
}
