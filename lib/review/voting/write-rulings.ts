import { questionOfKey, type Question } from "../../contract/question.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { TaskRecord } from "../../db/database.ts";
import { coalesced } from "../../folder/coalesced.ts";
import type { Writer } from "../../folder/records/writer.ts";
import type { Context, ServedBatch } from "../context.ts";
import { heldLately } from "../dealing/held-lately.ts";
import { byQuestion, tasksOf } from "../dealing/task.ts";
import { memoBy } from "../memo.ts";
import { readSettingAfresh } from "../settings.ts";
import { derive, pairsIn } from "./derive.ts";
import { prepareRuling } from "./prepare-ruling.ts";
import { RULE, tally, votesDiffer } from "./rule.ts";

/** Keeps a query's parameters within what either database takes. */
const DIRTY_PER_STEP = 500;

/** Rulings on different pairs share one append, and so one wait for the disk. */
async function appendRulings(
  context: Context,
  batch: ServedBatch,
  writer: Writer,
  keys: string[],
  tasks: Map<string, TaskRecord[]>,
): Promise<void> {
  const rule = await readSettingAfresh(context, RULE, batch);
  const unwritten: MatchRow[] = [];
  const dependsOnUnwritten = (question: Question): boolean =>
    pairsIn(batch, question).some(({ pair }) => unwritten.some((row) => row.pair === pair));
  for (const key of keys) {
    const question = questionOfKey(key);
    const own = tasks.get(key) ?? [];
    const { deciding } = tally(own, rule);
    if (dependsOnUnwritten(question)) await writer.appendMatches(unwritten.splice(0));
    if (deciding.length > 0) await prepareRuling(context, batch, writer, question);
    const { rows, entries } = derive(batch, question, own, deciding);
    unwritten.push(...rows);
    await writer.appendJournal(entries);
  }
  await writer.appendMatches(unwritten);
}

/** Void votes too, so that a disagreement stays on record after a lead has settled it. */
function isStoodBy({ state }: TaskRecord): boolean {
  return state === "answered" || state === "void";
}

async function noteDisagreements({ db }: Context, batchId: string, tasks: Map<string, TaskRecord[]>): Promise<void> {
  const shared = [...tasks.keys()].filter((key) => tasks.get(key)!.length > 1);
  if (shared.length === 0) return;
  const noted = new Set(
    (await db.disagreement.findMany({ where: { batchId, question: { in: shared } } })).map((row) => row.question),
  );
  const changed = shared.filter((key) => votesDiffer(tasks.get(key)!.filter(isStoodBy)) !== noted.has(key));
  const ended = changed.filter((key) => noted.has(key));
  const begun = changed.filter((key) => !noted.has(key));
  if (ended.length > 0) await db.disagreement.deleteMany({ where: { batchId, question: { in: ended } } });
  if (begun.length > 0) await db.disagreement.createMany({ data: begun.map((question) => ({ batchId, question })) });
}

/** Derives the ruling of every dirty question, and appends those that differ. Call it inside `batch.write`. */
export async function applyDirty(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  const { db, batches } = context;
  // A vote that crossed a sign-off stays dirty, and is written when the batch is reopened.
  if (batch.journal.signoff) return;
  const batchId = batch.id;
  for (let more = true; more;) {
    const dirty = await db.sql.rows<{ id: number; question: string }>`
      SELECT "id", "question" FROM "DirtyQuestion" WHERE "batchId" = ${batchId} ORDER BY "id" LIMIT ${DIRTY_PER_STEP}`;
    if (dirty.length === 0) return;
    const keys = [...new Set(dirty.map((row) => row.question))];
    const tasks = byQuestion(await tasksOf(context, batchId, keys));
    await appendRulings(context, batch, writer, keys, tasks);
    await noteDisagreements(context, batchId, tasks);
    for (const key of keys) heldLately(batch).forget(key);
    batches.changed(batch);
    await db.sql.rows`DELETE FROM "DirtyQuestion" WHERE "id" IN ${dirty.map((row) => row.id)}`;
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
