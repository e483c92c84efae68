import type { Goal } from "../contract/goal.ts";
import { Batch } from "../folder/batch/batch.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { viewGoal } from "../review/goal/goal-view.ts";
import { planBatch } from "../standing/batch-plan.ts";
import { countWaitingForJudge } from "../standing/judge-at-work.ts";
import { printResult, printWarnings } from "./output.ts";

/** Reads the folder alone, and writes nothing. */
export async function status(dir: string, options: { goal?: Goal }): Promise<void> {
  const batch = await Batch.open(workFolderOf(dir));
  const snapshot = await batch.snapshot();
  const { warnings, signoff } = snapshot;
  printWarnings(warnings);
  const view = viewGoal(batch, snapshot, await planBatch(batch, options.goal));
  printResult({
    signal: view.signal,
    goal: view.goal,
    settled: view.settled,
    met: view.met,
    open: view.open,
    open_pairs: view.openPairs,
    open_cycles: view.openCycles,
    waiting: countWaitingForJudge(snapshot),
    decisive: view.decisive,
    kept: view.kept,
    top: view.top,
    dead_heat: view.deadHeat ? { files: view.level, head_to_head: view.headToHead } : null,
    signoff: signoff && { result: signoff.result, by: signoff.by, at: signoff.at, stale: signoff.stale },
    stage: view.stage,
    headline: view.headline,
    next: view.next,
    blockers: view.blockers,
    uncompared: view.uncompared,
  });
}
