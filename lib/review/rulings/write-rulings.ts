import { SERVER } from "../../accounts/actor.ts";
import type { Question } from "../../contract/question.ts";
import { isStudyQuestion } from "../../contract/study.ts";
import { clearDirtyMarks, markDirty, oldestDirtyMarks, studyDirtyMarks } from "../../db/tables/dirty-questions.ts";
import { answeredTasks } from "../../db/tables/tasks.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { blindStanding } from "../../standing/stage.ts";
import type { Context } from "../context.ts";
import { currentStanding } from "../goal/current-standing.ts";
import type { ReviewEvent } from "../review-event.ts";
import type { ServedBatch } from "../served-batch.ts";
import { countedVotes, votesDiffer } from "../tasks/rule.ts";
import { derive, type TakingBack } from "./derive.ts";
import { excludedFindingEntries, FINDINGS } from "./excluded-findings.ts";
import { prepareRulings } from "./prepare-ruling.ts";
import { loadVotes, withOrderedCycles, type QuestionVotes } from "./question-votes.ts";
import { applyStudyAnswers } from "./study-answers.ts";

/** Keeps a query's parameters within what either database takes. */
const QUESTIONS_PER_STEP = 500;

/** Withdrawn votes count here, so that a disagreement stays on record after a lead has settled it. */
async function noteDisagreements({ db }: Context, batchId: string, questions: QuestionVotes[]): Promise<void> {
  const shared = questions.filter(({ tasks }) => tasks.length > 1);
  if (shared.length === 0) return;
  const keysOf = (some: QuestionVotes[]): string[] => some.map(({ question }) => question.key);
  const rows = await db.disagreement.findMany({ where: { batchId, question: { in: keysOf(shared) } } });
  const noted = new Set(rows.map((row) => row.question));
  const differ = ({ tasks }: QuestionVotes): boolean =>
    votesDiffer(tasks.filter(({ state }) => state === "answered" || state === "withdrawn"));
  const changed = keysOf(shared.filter((votes) => differ(votes) !== noted.has(votes.question.key)));
  const ended = changed.filter((key) => noted.has(key));
  const begun = changed.filter((key) => !noted.has(key));
  if (ended.length > 0) await db.disagreement.deleteMany({ where: { batchId, question: { in: ended } } });
  if (begun.length > 0) await db.disagreement.createMany({ data: begun.map((question) => ({ batchId, question })) });
}

/** Before the questions' marks are cleared, so that after a crash it is said again. */
async function publishDisputes(context: Context, batch: ServedBatch, questions: QuestionVotes[]): Promise<void> {
  const isRuled = ({ key, images }: Question): boolean =>
    images.length > 2
      ? batch.revision.askedCycles.has(key)
      : Boolean(batch.ledger.between(images[0]!, images[1]!)?.ruling);
  const disputed = questions.filter(({ isDeadlocked, question }) => isDeadlocked && !isRuled(question));
  if (disputed.length === 0) return;
  const standing = blindStanding((await currentStanding(context, batch)).standing);
  const events = disputed.map(({ question, tasks }): ReviewEvent => {
    return {
      type: "question.disputed",
      question: question.key,
      tasks: countedVotes(tasks).map(({ id }) => id),
      standing,
    };
  });
  await context.changes.commit(
    async (_sql, changes) => void changes.push({ actor: SERVER, batchId: batch.id, events }),
  );
}

/** Makes the folder say what the votes on some questions say, in one append. Gives those votes. Call it in a commit. */
export async function applyVotes(
  context: Context,
  batch: ServedBatch,
  writer: Writer,
  changed: readonly string[],
  takingBack?: TakingBack,
): Promise<QuestionVotes[]> {
  const keys = withOrderedCycles(batch, changed);
  const votes = await loadVotes(context, batch, keys);
  const asked = keys.map((key) => votes.get(key)!);
  const decided = asked.filter(({ deciding }) => deciding.length > 0).map(({ question }) => question);
  if (decided.length > 0) await prepareRulings(context, batch, writer, decided);
  const { rows, entries } = derive(batch, votes, keys, takingBack);
  await writer.appendMatches(rows);
  await writer.appendJournal(entries);
  await noteDisagreements(context, batch.id, asked);
  await publishDisputes(context, batch, asked);
  return asked;
}

/** The same for every question that is marked dirty. */
export async function applyDirty(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  const { sql } = context.db;
  // A vote that crossed a sign-off stays dirty, and is written when the batch is reopened.
  const marksOf = batch.journal.signoff ? studyDirtyMarks : oldestDirtyMarks;
  for (let more = true; more;) {
    const marks = await marksOf(sql, batch.id, QUESTIONS_PER_STEP);
    if (marks.length === 0) return;
    const keys = new Set(marks.map(({ question }) => question));
    if (keys.delete(FINDINGS)) await writer.appendJournal(await excludedFindingEntries(context, batch));
    const [drawn, own] = [[...keys].filter(isStudyQuestion), [...keys].filter((key) => !isStudyQuestion(key))];
    if (drawn.length > 0) await applyStudyAnswers(context, batch, writer, drawn);
    if (own.length > 0) await applyVotes(context, batch, writer, own);
    for (const key of keys) batch.crowd.forget(key);
    await clearDirtyMarks(sql, marks);
    more = marks.length === QUESTIONS_PER_STEP;
  }
}

/** Resolves once every question marked dirty before the call is in the folder. */
export function writeRulings(context: Context, batch: ServedBatch): Promise<void> {
  return batch.rulingWrites.run(() =>
    batch.commit(SERVER, async (writer, events) => {
      await applyDirty(context, batch, writer);
      events.push({ type: "votes.applied" });
    }),
  );
}

/** For a batch whose rule may have changed while it could not follow. */
export async function markAllDirty({ db }: Context, batchId: string): Promise<void> {
  await markDirty(db.sql, await answeredTasks(db.sql, batchId));
}
