import { questionOf, type Question } from "../../contract/question.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { isCycle } from "../../ranking/open-cycles.ts";
import type { BatchPlan } from "../../standing/batch-plan.ts";
import { mayBeChecked } from "../../triage/spot-checks.ts";
import type { Context } from "../context.ts";
import { goalOf } from "../goal/goal.ts";
import type { RecentPlan } from "../planner.ts";
import type { ServedBatch } from "../served-batch.ts";
import { spotChecksOf } from "./spot-checks.ts";

export function countOpen(batch: Batch): { openPairs: number; openCycles: number } {
  const { tournament } = batch;
  return { openPairs: tournament.abstained.length, openCycles: batch.revision.openCycles };
}

/** Whether the folder still lacks an answer to a question. */
export function isOpen(batch: Batch, { kind, key, images, spotCheck }: Question): boolean {
  if (images.some((image) => batch.journal.retired.has(image))) return false;
  if (kind === "cycle") return isCycle(batch.ledger, images) && !batch.revision.askedCycles.has(key);
  const pair = batch.ledger.between(images[0]!, images[1]!);
  if (spotCheck) return pair !== undefined && mayBeChecked(pair);
  // Beside a summary, a pair that is not listed may well have been decided.
  return pair ? pair.outcome === "abstained" || pair.outcome === "waiting" : !batch.ledger.summary;
}

function questionIn({ images }: BatchPlan, numbers: readonly number[]): Question {
  return questionOf(numbers.map((number) => images[number]!.sha256));
}

/** What the goal needs, and then the other abstained pairs and cycles. Only those are left once it is settled. */
function* plannedQuestions(plan: BatchPlan, untilSettled: boolean): Generator<Question> {
  const needed = new Set<string>();
  for (const numbers of plan.needed) {
    const question = questionIn(plan, numbers);
    needed.add(question.key);
    yield question;
  }
  if (untilSettled) return;
  for (const number of plan.abstained) {
    const { a, b } = plan.tournament.abstained[number]!;
    const question = questionOf([a.sha256, b.sha256]);
    if (!needed.has(question.key)) yield question;
  }
  for (const cycle of plan.cycles.slice(plan.decisive.cycles)) yield questionIn(plan, cycle);
}

/** The plan to deal from. One that lags behind the votes will do until they have answered all that it asks. */
export async function planForDealing(context: Context, batch: ServedBatch): Promise<RecentPlan> {
  return batch.planner.recent(await goalOf(context, batch), (plan) => {
    for (const question of plannedQuestions(plan, plan.met === null)) if (isOpen(batch, question)) return true;
    return false;
  });
}

/** Checks ride on other questions, so they end when those do. */
function* withChecks(checks: readonly Question[], questions: Generator<Question>): Generator<Question> {
  const first = questions.next();
  if (first.done) return;
  yield* checks;
  yield first.value;
  yield* questions;
}

/** The open questions, in the order in which to ask them. */
export async function questionsInOrder(
  context: Context,
  batch: ServedBatch,
  plan: BatchPlan,
  untilSettled = false,
): Promise<Iterable<Question>> {
  return withChecks(await spotChecksOf(context, batch), plannedQuestions(plan, untilSettled));
}

/** Whether the goal hangs on a question. Ask before it is ruled: a closed question decides nothing more. */
export function decidesGoal({ needed, images }: BatchPlan, question: Question): boolean {
  return needed.some(
    (numbers) =>
      numbers.length === question.images.length &&
      numbers.every((number) => question.images.includes(images[number]!.sha256)),
  );
}
