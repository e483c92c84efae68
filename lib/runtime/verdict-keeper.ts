import { setTimeout } from "node:timers/promises";
import { errorMessage, isTiebreakError } from "../contract/error.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { saveVerdict } from "../folder/results/save-verdict.ts";

/** The pause before a save grows with the batch, so that saving takes a small share of the time at any size. */
const PAUSE_PER_PAIR_MS = 0.05;
const LONGEST_PAUSE_MS = 2000;
/** A reader waits for a save whose pause is no longer than this. */
const WORTH_WAITING_MS = 100;
const RETRY_MS = 3000;

function pauseFor(batch: Batch): number {
  return Math.min(LONGEST_PAUSE_MS, batch.ledger.pairs.size * PAUSE_PER_PAIR_MS);
}

/** Keeps each batch's verdict.json current, behind the acknowledgement of a vote and with bursts coalesced. */
export class VerdictKeeper {
  readonly #due = new Set<Batch>();
  readonly #running = new Map<Batch, Promise<void>>();
  readonly #closing = new AbortController();

  schedule(batch: Batch): void {
    this.#due.add(batch);
    if (!this.#running.has(batch)) this.#running.set(batch, this.#keep(batch));
  }

  isBusy(batch: Batch): boolean {
    return this.#running.has(batch);
  }

  async saved(batch: Batch): Promise<void> {
    const running = this.#running.get(batch);
    // Under a stream of votes the keeper never rests, so the wait has an end.
    if (running && pauseFor(batch) <= WORTH_WAITING_MS)
      await Promise.race([running, setTimeout(1000, null, { ref: false })]);
  }

  /** Finishes every pending save. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#running.values());
  }

  async #pause(milliseconds: number): Promise<void> {
    await setTimeout(milliseconds, null, { signal: this.#closing.signal }).catch(() => undefined);
  }

  async #keep(batch: Batch): Promise<void> {
    do {
      await this.#pause(pauseFor(batch));
      this.#due.delete(batch);
      try {
        if (!(await saveVerdict(batch))) this.#due.add(batch);
      } catch (error) {
        // The rulings are safe in matches.jsonl. A full disk or a lost connection may pass; else the next change tries.
        console.warn(`Could not update ${batch.verdictFile.path}: ${errorMessage(error)}`);
        if (isTiebreakError(error) && error.kind !== "unavailable") continue;
        await this.#pause(RETRY_MS);
        if (!this.#closing.signal.aborted) this.#due.add(batch);
      }
    } while (this.#due.has(batch));
    this.#running.delete(batch);
  }
}
