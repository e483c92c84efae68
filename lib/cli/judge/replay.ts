import { compareJudges } from "../../agreement/judge-comparison.ts";
import { withoutCopiedJudgings, type BatchTallies } from "../../agreement/judge-copies.ts";
import { TiebreakError } from "../../contract/error.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { workFoldersUnder } from "../../folder/search/folder-tree.ts";
import { looksIn } from "../../judge/work/agenda.ts";
import { dueAReplay, replay } from "../../judge/work/replay.ts";
import { JudgeTallies } from "../../review/judge-tallies.ts";
import { eachBatch, type Outcome, type Sitting } from "./sitting.ts";

export async function replayRulings(sitting: Sitting): Promise<Outcome> {
  const { directory, options, run } = sitting;
  const workDirs = await workFoldersUnder(directory);
  if (workDirs.length === 0) throw new TiebreakError("not-found", "no-batch", `${directory} holds no batch`);
  const tallies: BatchTallies[] = [];
  const { results, error } = await eachBatch(sitting, workDirs, async (workDir) => {
    const batch = await Batch.open(workDir);
    const { ledger, isArchived } = batch.records;
    const skipped = isArchived ? "it is archived" : ledger.summary && "it has a ranking but no pairs";
    if (skipped) return { skipped, due: 0, warnings: [`the batch was left alone, since ${skipped}`] };
    const viewings = await dueAReplay(batch, run.judge);
    if (!options.dryRun) {
      run.expected += looksIn(viewings);
      if (viewings.length > 0) await replay(run, batch, viewings);
      tallies.push(new JudgeTallies().of(batch));
    }
    return { due: looksIn(viewings), warnings: (await batch.snapshot()).missing };
  });
  const due = results.reduce((sum, result) => sum + (result.due ?? 0), 0);
  if (options.dryRun) return { looks: Math.min(due, options.maxLooks ?? Infinity), batches: results, error };

  const trials = withoutCopiedJudgings(tallies).flatMap((batch) => batch.trials);
  const none = trials.length + due === 0 ? `people have named the winner of no pair under ${directory}` : undefined;
  return { comparison: compareJudges(trials), batches: results, error: error ?? none };
}
