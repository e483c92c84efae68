import { errorMessage } from "../contract/error.ts";
import type { Tokens } from "../contract/rows.ts";
import type { Run } from "../judge/run.ts";

const ENDED_KEPT = 50;
const WARNINGS_SHOWN = 20;

export interface JudgeRunView {
  batch: { id: string; name: string };
  state: "running" | "finished" | "stopped" | "failed";
  /** Looks at pairs, and images whose checks were walked. */
  done: number;
  expected: number;
  tokens: Tokens;
  pausedFor: number;
  warnings: string[];
  error: string | null;
}

interface Entry {
  batch: JudgeRunView["batch"];
  run: Run;
  warnings: readonly string[];
  ended: Promise<void>;
  isRunning: boolean;
}

function viewOf({ batch, run, warnings, isRunning }: Entry): JudgeRunView {
  const { stopped, tokens, expected, pausedFor } = run;
  return {
    batch,
    state: isRunning ? "running" : stopped === "failed" ? "failed" : stopped ? "stopped" : "finished",
    done: run.done,
    expected,
    tokens,
    pausedFor,
    warnings: [...warnings, ...run.warnings].slice(0, WARNINGS_SHOWN),
    error: stopped === "failed" ? errorMessage(run.error) : null,
  };
}

/** The latest run of this server's judge at each batch. The looks are in the folders, so losing these loses none. */
export class JudgeRuns {
  readonly #entries = new Map<string, Entry>();

  list(): JudgeRunView[] {
    return [...this.#entries.values()].map(viewOf);
  }

  latest(id: string): JudgeRunView | null {
    const entry = this.#entries.get(id);
    return entry ? viewOf(entry) : null;
  }

  /** False if one is under way, as after two presses at once. */
  start(started: Omit<Entry, "ended" | "isRunning">, work: () => Promise<unknown>): boolean {
    const { batch, run } = started;
    if (this.#entries.get(batch.id)?.isRunning) return false;
    const ended = work()
      .catch((error: unknown) => run.fail(error))
      .then(() => void (entry.isRunning = false));
    const entry: Entry = { ...started, ended, isRunning: true };
    const past = [...this.#entries].filter(([, { isRunning }]) => !isRunning);
    for (const [id] of past.slice(0, -ENDED_KEPT)) this.#entries.delete(id);
    this.#entries.delete(batch.id);
    this.#entries.set(batch.id, entry);
    return true;
  }

  /** Stops a run and waits for its last write, or forgets one that has ended. It gives the run that it stopped. */
  async stop(id: string): Promise<JudgeRunView | null> {
    const entry = this.#entries.get(id);
    if (!entry?.isRunning) {
      this.#entries.delete(id);
      return null;
    }
    entry.run.interrupt();
    await entry.ended;
    return viewOf(entry);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#entries.keys()].map((id) => this.stop(id)));
  }
}
