import { questionOfKey, type Question } from "../../contract/question.ts";
import { tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import { isOpen } from "../dealing/questions.ts";
import { headingOf, type BatchHeading } from "../dealing/task-view.ts";
import type { ServedBatch } from "../served-batch.ts";
import { countedVotes, RULE, tally, votesDiffer } from "../tasks/rule.ts";
import { byQuestion } from "../tasks/task.ts";
import { viewDisagreement, type DisagreementView } from "./disagreement-view.ts";

/** The queue shows its head. The rest follows as these are ruled. */
const LISTED = 100;

/** `disputed` waits for a lead; `split` waits for a third vote, unless a lead rules first. */
const STATES = ["disputed", "split", "settled"] as const;

type DisagreementState = (typeof STATES)[number];

interface DisagreementFilter {
  batch?: string;
  /** List the settled in place of the open. */
  settled?: boolean;
}

interface Disagreements {
  disagreements: (DisagreementView & {
    state: DisagreementState;
    batch: BatchHeading;
  })[];
  counts: Record<DisagreementState, number>;
}

interface Entry {
  batch: ServedBatch;
  question: Question;
  state: DisagreementState;
}

async function entriesOf(context: Context, only: string | undefined): Promise<Entry[]> {
  const { db, batches } = context;
  const rows = await db.disagreement.findMany({ where: { batchId: only }, orderBy: { question: "asc" } });
  const noted = new Set(rows.map((row) => row.batchId));
  const unsigned = async (): Promise<string[]> =>
    (await batches.list())
      .filter(({ id, signoff, error, stage }) => noted.has(id) && !signoff && !error && stage !== "archived")
      .map(({ id }) => id);
  const rules = await context.settings.load(RULE);
  const entries: Entry[] = [];
  for (const batchId of only ? [only] : await unsigned()) {
    const batch = await batches.open(batchId);
    const questions = rows.filter((row) => row.batchId === batchId).map((row) => questionOfKey(row.question));
    const open = new Set(questions.filter((question) => isOpen(batch, question)).map(({ key }) => key));
    const tasks = byQuestion(await tasksOfQuestions(db.sql, batchId, [...open]));
    for (const question of questions) {
      const own = tasks.get(question.key) ?? [];
      if (!open.has(question.key)) entries.push({ batch, question, state: "settled" });
      else if (votesDiffer(countedVotes(own))) {
        entries.push({ batch, question, state: tally(own, rules.of(batch)).wanted > 0 ? "split" : "disputed" });
      }
    }
  }
  return entries.sort((x, y) => STATES.indexOf(x.state) - STATES.indexOf(y.state));
}

/** Questions on which reviewers differ: of one batch, or of all that are neither signed off nor archived. Those for the lead come first. */
export async function listDisagreements(context: Context, filter: DisagreementFilter): Promise<Disagreements> {
  const entries = await entriesOf(context, filter.batch);
  const counts = { disputed: 0, split: 0, settled: 0 };
  for (const { state } of entries) counts[state]++;
  const listed = entries.filter(({ state }) => (state === "settled") === Boolean(filter.settled)).slice(0, LISTED);
  const where = {
    vote: { not: null },
    OR: listed.map(({ batch, question }) => ({ batchId: batch.id, question: question.key })),
  };
  const tasks =
    listed.length > 0 ? ((await context.db.task.findMany({ where, orderBy: { votedAt: "asc" } })) as Task[]) : [];
  const disagreements = [];
  for (const { batch, question, state } of listed) {
    const own = tasks.filter((task) => task.batchId === batch.id && task.question === question.key);
    disagreements.push({ batch: await headingOf(batch), state, ...(await viewDisagreement(batch, question, own)) });
  }
  return { disagreements, counts };
}
