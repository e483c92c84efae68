import path from "node:path";
import pMap from "p-map";
import { errorMessage } from "../../contract/error.ts";
import { relativeFile } from "../../folder/disk/file-names.ts";
import type { JudgeChoice } from "../../judge/judges/choose-judge.ts";
import { DEFAULT_CONCURRENCY, type Run, type RunLimits } from "../../judge/run.ts";
import type { Assignment } from "../../judge/work/survey.ts";
import { printWarnings } from "../output.ts";

export interface JudgeOptions extends JudgeChoice, RunLimits, Pick<Assignment, "brief" | "goal" | "looksPerImage"> {
  dryRun?: boolean;
  check?: boolean;
  replay?: boolean;
}

/** One use of the command. */
export interface Sitting {
  directory: string;
  options: JudgeOptions;
  run: Run;
  batches: { begun: number; of: number };
}

/** What each way of using it adds to the result. */
export interface Outcome {
  error?: string;
  [key: string]: unknown;
}

/** With more batches open, a stop would leave more of them half done. */
function batchesAtOnce({ concurrency }: Run): number {
  return Math.ceil(concurrency / DEFAULT_CONCURRENCY);
}

/** Works through the batches until the run stops. In a tree, one that fails is reported and holds up no other. */
export async function eachBatch<Result extends { warnings?: string[] }>(
  { directory, run, batches }: Sitting,
  workDirs: readonly string[],
  work: (workDir: string) => Promise<Result>,
): Promise<{ results: (Partial<Result> & { folder: string; error?: string })[]; error?: string }> {
  batches.of = workDirs.length;
  const attempt = async (workDir: string): Promise<(Partial<Result> & { folder: string; error?: string })[]> => {
    if (run.stopped) return [];
    batches.begun++;
    const folder = relativeFile(directory, path.dirname(workDir)) || ".";
    try {
      const result = await work(workDir);
      printWarnings(
        (result.warnings ?? []).map((warning) => (workDirs.length > 1 ? `${folder}: ${warning}` : warning)),
      );
      return [{ folder, ...result, warnings: undefined }];
    } catch (error) {
      return [{ ...({} as Partial<Result>), folder, error: errorMessage(error) }];
    }
  };
  const results = (await pMap(workDirs, attempt, { concurrency: batchesAtOnce(run) })).flat();
  const [failed, ...others] = results.filter(({ error }) => error !== undefined);
  const more = others.length > 0 ? ` (and ${others.length} more; see \`batches\`)` : "";
  return {
    results,
    error: failed && (workDirs.length > 1 ? `${failed.folder}: ${failed.error}${more}` : failed.error),
  };
}
