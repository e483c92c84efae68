import path from "node:path";
import { DAMAGES } from "../../contract/damages.ts";
import { ORDERS } from "../../judge/work/agenda.ts";
import { briefingFor } from "../../judge/work/briefing.ts";
import { foldersToJudge } from "../../judge/work/folders.ts";
import { trialsFor, trySpoiltCopies, type Preference } from "../../judge/work/spoilt-copies.ts";
import { surveyFolder } from "../../judge/work/survey.ts";
import type { Outcome, Sitting } from "./sitting.ts";

/** The share of pairs in which a judge must prefer the original in both orders. */
const MARK = 0.8;

function tallyOf(trials: readonly { preferred: Preference }[]): Record<Preference | "of", number> {
  const tally = { original: 0, spoilt: 0, undecided: 0, unanswered: 0, of: trials.length };
  for (const { preferred } of trials) tally[preferred]++;
  return tally;
}

/** In a tree, the first folder stands for all. */
export async function checkJudge({ directory, options, run }: Sitting): Promise<Outcome> {
  const survey = await surveyFolder((await foldersToJudge(directory))[0]!, options);
  const root = path.dirname(survey.workDir);
  const trials = trialsFor(survey.images.map(({ file }) => ({ file, path: path.resolve(root, file) })));
  run.expected = trials.length * ORDERS.length;
  if (options.dryRun) return { looks: Math.min(run.expected, options.maxLooks ?? Infinity) };

  const made = await trySpoiltCopies(run, await briefingFor(survey), trials);
  const preferred = tallyOf(made);
  const passed = preferred.of > 0 && preferred.original >= MARK * preferred.of;
  const kinds = Object.fromEntries(
    DAMAGES.map((kind) => [kind, tallyOf(made.filter(({ damage }) => damage === kind))]),
  );
  const error = `the judge preferred the original in ${preferred.original} of ${preferred.of} pairs, and should in ${100 * MARK}%`;
  return { preferred, kinds, passed, error: passed ? undefined : error };
}
