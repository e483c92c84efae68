import path from "node:path";
import { errorMessage } from "../../contract/error.ts";
import { count } from "../../contract/wording/count.ts";
import { chooseJudge } from "../../judge/judges/choose-judge.ts";
import { Run } from "../../judge/run.ts";
import { askedToEnd, INTERRUPTED } from "../ending.ts";
import { assertFolder } from "../named-folder.ts";
import { printResult, printWarnings } from "../output.ts";
import { counted, showProgress } from "../progress.ts";
import { checkJudge } from "./check.ts";
import { judgeFolders } from "./folders.ts";
import type { JudgeOptions, Sitting } from "./sitting.ts";
import { replayRulings } from "./replay.ts";

const GOES_ON = "run the same command again to go on";

function progressOf({ run, batches }: Sitting): string | null {
  const { done, expected, tokens, failures, pausedFor } = run;
  if (expected === 0) return null;
  return [
    batches.of > 1
      ? `batch ${counted(batches.begun)} of ${counted(batches.of)}: ${count(done, "look")}`
      : `${counted(done)} of ${count(expected, "look")}`,
    tokens.input > 0 && count(tokens.input + tokens.output, "token"),
    failures.length > 0 && `${counted(failures.length)} unanswered`,
    pausedFor > 0 && `waiting ${pausedFor} s for the provider`,
  ]
    .filter(Boolean)
    .join(", ");
}

function errorOf({ stopped, error }: Run): string | undefined {
  if (stopped === "failed") return errorMessage(error);
  return stopped === "interrupted" ? `it was interrupted, and every finished look is kept; ${GOES_ON}` : undefined;
}

export async function judge(dir: string, options: JudgeOptions): Promise<void> {
  assertFolder(dir);
  const run = new Run(await chooseJudge(options), options);
  if (!options.dryRun) {
    run.judge.assertReady();
    void askedToEnd().then(() => run.interrupt());
  }
  const sitting: Sitting = { directory: path.resolve(dir), options, run, batches: { begun: 0, of: 1 } };
  const stopProgress = showProgress(() => progressOf(sitting));
  const work = options.check ? checkJudge : options.replay ? replayRulings : judgeFolders;
  const { error: ownError, ...result } = await work(sitting).finally(stopProgress);

  const { name, promptVersion = null } = run.judge;
  const whose = { judge: name, prompt_version: promptVersion };
  const { looks, checked, tokens, failures, stopped } = run;
  printWarnings([...run.warnings, ...(stopped === "max-looks" ? [`it stopped at --max-looks; ${GOES_ON}`] : [])]);
  const spent = options.dryRun ? { dry_run: true } : { looks, checked, tokens, unanswered: failures, stopped };
  const error = errorOf(run) ?? ownError;
  printResult({ ...whose, ...spent, ...result, error }, error === undefined);
  if (stopped === "interrupted") process.exitCode = INTERRUPTED;
}
