import { setTimeout } from "node:timers/promises";
import { errorMessage } from "../contract/error.ts";
import type { Result } from "../contract/signoff-entries.ts";
import { printResult, printWarnings } from "./output.ts";
import { folderSource, isPassing, urlSource } from "./wait-sources.ts";

const EXIT_CODES: Record<Result, number> = { accepted: 0, "sent back": 3, rejected: 4 };
const TIMED_OUT = 5;
const PAUSE_MS = 500;
/** A look may outlast the timeout by this much, so that `--timeout 0` still gets one answer. */
const GRACE_MS = 2000;
const LONGEST_LOOK_MS = 30_000;

interface WaitOptions {
  timeout?: number;
  token?: string;
}

export async function wait(place: string, { timeout = Infinity, token }: WaitOptions): Promise<void> {
  const look = /^https?:\/\//i.test(place) ? urlSource(place, token) : folderSource(place);
  const deadline = performance.now() + timeout * 1000;
  const left = (): number => Math.max(0, deadline - performance.now());
  let trouble: string | null = null;
  let pause = 0;
  do {
    await setTimeout(Math.min(pause, left()));
    pause = PAUSE_MS;
    try {
      const outcome = await look(AbortSignal.timeout(Math.ceil(Math.min(LONGEST_LOOK_MS, left() + GRACE_MS))));
      trouble = null;
      if (!outcome) continue;
      printResult(outcome, outcome.result === "accepted");
      process.exitCode = EXIT_CODES[outcome.result];
      return;
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (trouble !== errorMessage(error)) printWarnings([`${errorMessage(error)}; still waiting`]);
      trouble = errorMessage(error);
    }
  } while (left() > 0);
  printResult({ error: `no sign-off within ${timeout} s${trouble ? `: ${trouble}` : ""}` }, false);
  process.exitCode = TIMED_OUT;
}
