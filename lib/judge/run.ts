import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Tokens } from "../contract/rows.ts";
import { judgeError, Unanswered, type Call, type Judge } from "./judge.ts";

export const DEFAULT_CONCURRENCY = 4;
/** So many failures in a row are no longer about the images. */
const GIVES_UP_AFTER = 12;

export interface RunLimits {
  maxLooks?: number;
  concurrency?: number;
}

interface Failure {
  /** What the judge was shown. */
  files: string[];
  cause: string;
}

/** One sitting of a judge, over any number of batches: what it may spend, what it has spent, and whether to go on. */
export class Run {
  /** The looks at pairs that were answered and saved. */
  looks = 0;
  /** The images whose checks were walked. */
  checked = 0;
  /** How many of both the batches that were begun should take. */
  expected = 0;
  readonly tokens: Tokens = { input: 0, output: 0 };
  readonly failures: Failure[] = [];
  readonly concurrency: number;
  /** Why nothing more is begun. */
  stopped: "max-looks" | "interrupted" | "failed" | null = null;
  error: unknown;
  #allowed: number;
  #failedInARow = 0;
  #pausedUntil = 0;
  /** The first call goes alone, so that a wrong key or model costs one request. */
  readonly #inTurn: LimitFunction = pLimit(1);
  readonly #calls = new AbortController();

  constructor(
    readonly judge: Judge,
    { maxLooks = Infinity, concurrency = DEFAULT_CONCURRENCY }: RunLimits = {},
  ) {
    this.#allowed = maxLooks;
    this.concurrency = concurrency;
    setMaxListeners(0, this.#calls.signal);
  }

  /** What `expected` counts, whether it was answered or not. */
  get done(): number {
    return this.looks + this.checked + this.failures.filter(({ files }) => files.length > 0).length;
  }

  get warnings(): string[] {
    return this.failures.map(
      ({ files, cause }) => `no answer on ${files.join(" and ") || "the brief's checks"}: ${cause}`,
    );
  }

  /** For how many more seconds the provider has asked to be left alone. */
  get pausedFor(): number {
    return Math.max(0, Math.ceil((this.#pausedUntil - performance.now()) / 1000));
  }

  /** Whether calls that were begun may have been dropped. */
  get isCutShort(): boolean {
    return this.#calls.signal.aborted;
  }

  /** Stops the run if so many more looks would pass its limit. */
  allows(looks: number): boolean {
    if (looks > this.#allowed) this.stopped ??= "max-looks";
    return this.stopped === null;
  }

  /** Takes so many looks from what is allowed: all of them, or none. */
  reserve(looks: number): boolean {
    if (!this.allows(looks)) return false;
    this.#allowed -= looks;
    return true;
  }

  /** Drops the calls under way. Answers that have come are still saved. */
  interrupt(): void {
    if (!this.isCutShort) this.stopped = "interrupted";
    this.#calls.abort();
  }

  fail(error: unknown): void {
    if (this.stopped === "failed") return;
    [this.stopped, this.error] = ["failed", error];
    this.#calls.abort();
  }

  /**
   * Asks the judge in its turn, and saves the answer before the turn passes on. It never throws, so that one failure
   * cuts no other save short. It gives the cause if this call alone came to nothing.
   */
  ask<Answer>(
    files: string[],
    question: (call: Call) => Promise<Answer>,
    save: (answer: Answer) => Promise<void> | void,
  ): Promise<string | null> {
    const { signal } = this.#calls;
    return this.#inTurn(async () => {
      if (signal.aborted) return null;
      try {
        const answer = await question({
          signal,
          spend: (tokens) => this.#spend(tokens),
          pause: (ms) => this.#pause(ms),
        });
        this.#failedInARow = 0;
        await save(answer);
      } catch (error) {
        if (error instanceof Unanswered) return this.#note({ files, cause: error.message });
        const wasDropped = signal.aborted && error instanceof Error && error.name === "AbortError";
        if (!wasDropped) this.fail(error);
      } finally {
        this.#inTurn.concurrency = this.concurrency;
      }
      return null;
    });
  }

  #note(failure: Failure): string {
    this.failures.push(failure);
    if (++this.#failedInARow >= GIVES_UP_AFTER)
      this.fail(judgeError("failing", `the judge failed ${GIVES_UP_AFTER} times in a row: ${failure.cause}`));
    return failure.cause;
  }

  #spend({ input, output }: Tokens): void {
    this.tokens.input += input;
    this.tokens.output += output;
  }

  /** A delay holds for every call, since a rate limit is the account's. */
  async #pause(ms: number): Promise<void> {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
    for (let left; (left = this.#pausedUntil - performance.now()) > 0;)
      await setTimeout(left, null, { signal: this.#calls.signal });
  }
}
