import { setTimeout } from "node:timers/promises";
import { errorMessage } from "../contract/error.ts";
import type { Result } from "../contract/journal/signoff-entries.ts";
import { printResult, printWarnings } from "./output.ts";
import { isAddress, Server } from "./server.ts";
import { folderSource, isPassing, serverSource, type Source } from "./wait-sources.ts";

const EXIT_CODES: Record<Result, number> = { accepted: 0, "sent back": 3, rejected: 4 };
const TIMED_OUT = 5;
const PAUSE_MS = 500;
/** A look may outlast the timeout by this much, so that `--timeout 0` still gets one answer. */
const GRACE_MS = 2000;
const LONGEST_LOOK_MS = 30_000;

interface WaitOptions {
  timeout?: number;
  token?: string;
  round?: number;
}

export function wait(place: string, options: WaitOptions): Promise<void> {
  const remote = isAddress(place) && Server.ofBatch(place, options.token);
  return waitFor(remote ? serverSource(remote.server, remote.id) : folderSource(place), options);
}

/** `known` is printed with the outcome, or with the lack of one. */
export async function waitFor(
  look: Source,
  { timeout = Infinity, round = 1 }: WaitOptions,
  known: object = {},
): Promise<void> {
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
      if (!outcome || (outcome.round ?? 1) < round) continue;
      printResult({ ...known, ...outcome }, outcome.result === "accepted");
      process.exitCode = EXIT_CODES[outcome.result];
      return;
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (trouble !== errorMessage(error)) printWarnings([`${errorMessage(error)}; still waiting`]);
      trouble = errorMessage(error);
    }
  } while (left() > 0);
  printResult(
    {
      ...known,
      error: `no sign-off${round > 1 ? ` of round ${round} or later` : ""} within ${timeout} s${trouble ? `: ${trouble}` : ""}`,
    },
    false,
  );
  process.exitCode = TIMED_OUT;
}
