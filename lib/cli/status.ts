import type { Goal } from "../contract/goal.ts";
import { Batch } from "../folder/batch/batch.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { viewGoal } from "../review/goal/goal-view.ts";
import { recordedGoal } from "../review/goal/goal.ts";
import { planBatch } from "../standing/batch-plan.ts";
import { settlementIn } from "../standing/settlement.ts";
import { printResult, printWarnings } from "./output.ts";

/** Reads the folder alone, and writes nothing. */
export async function status(dir: string, options: { goal?: Goal }): Promise<void> {
  const batch = await Batch.open(workFolderOf(dir));
  const { warnings, signoff } = await batch.snapshot();
  printWarnings(warnings);
  const view = await viewGoal(batch, settlementIn(batch, await planBatch(batch, options.goal ?? recordedGoal(batch))));
  printResult({
    signal: view.signal,
    goal: view.goal,
    settled: view.settled,
    met: view.met,
    open: view.open,
    open_pairs: view.openPairs,
    open_cycles: view.openCycles,
    waiting: batch.tournament.waiting.length,
    decisive: view.decisive,
    kept: view.kept,
    top: view.top,
    dead_heat: view.deadHeat ? { files: view.level, head_to_head: view.headToHead } : null,
    signoff: signoff && { result: signoff.result, by: signoff.by, at: signoff.at, stale: signoff.stale },
  });
}
