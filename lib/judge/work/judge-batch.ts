import type { Batch } from "../../folder/batch/batch.ts";
import { assertValid, finishVerdict } from "../../folder/creating/finish-verdict.ts";
import { saveVerdict } from "../../folder/results/save-verdict.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import { judgeError, type Judge } from "../judge.ts";
import type { Run } from "../run.ts";
import { agendaOf, looksIn, ORDERS, type Agenda } from "./agenda.ts";
import { briefingWarnings, judgeBriefingOf } from "./briefing.ts";
import { check, expectedWalks } from "./checks.ts";
import { compare } from "./compare.ts";
import { Desk } from "./desk.ts";
import { withJudging } from "./judging-key.ts";
import type { Survey } from "./survey.ts";

/** What a judge has to do in one folder. */
export interface Job {
  survey: Survey;
  agenda: Agenda;
  /** The looks at pairs, and the images whose checks will be walked. */
  expected: { looks: number; checked: number };
  /** Why the judge leaves the folder alone. */
  skipped: string | null;
}

/** Writes nothing, and asks the judge nothing. */
export async function jobFor(survey: Survey, { name, checker }: Judge): Promise<Job> {
  const agenda = await agendaOf(survey, name);
  const needs = !checker ? "a command does not check" : !survey.brief && "needs a brief to check against";
  const skipped =
    survey.closed ?? (!survey.isPairwise && needs ? `it is of a kind without pairs, which ${needs}` : null);
  if (skipped) return { survey, agenda, skipped, expected: { looks: 0, checked: 0 } };
  const looks = looksIn(agenda.owed) + ORDERS.length * agenda.newPairs;
  return { survey, agenda, skipped, expected: { looks, checked: checker ? await expectedWalks(survey, agenda) : 0 } };
}

/** Compares, checks, and ends as `verdict finish` does. If the run is stopped first, the verdict stays a draft. */
export async function judgeBatch(
  run: Run,
  batch: Batch,
  { survey, agenda, expected }: Job,
): Promise<{ finished: boolean }> {
  // No look is paid for in a batch whose verdict could not be finished.
  assertValid(await batch.snapshot());
  const desk = new Desk(batch, run.judge, agenda);
  const briefing = await judgeBriefingOf(batch);
  if (expected.looks > 0) survey.warnings.push(...briefingWarnings(briefing, run.judge));
  const isCompared = await compare(run, desk, survey, agenda, briefing);
  // One pair may well be refused. Several, with no answer at all, are the judge's fault.
  if (isCompared && run.looks === 0 && batch.records.looks === 0 && run.failures.length > ORDERS.length)
    run.fail(judgeError("failing", `the judge answered no look: ${run.failures[0]!.cause}`));
  const finished = isCompared && !run.isCutShort && (await check(run, desk, survey, agenda, briefing));
  if (!desk.isOpen()) survey.warnings.push("the batch was signed off while the judge was at work");
  else if (finished && !judgeFinished(batch.verdict)) await finishVerdict(batch);
  else if (desk.hasWritten) {
    await desk.amend((verdict) => withJudging(verdict, { stopped: true }));
    await saveVerdict(batch);
  }
  return { finished };
}
