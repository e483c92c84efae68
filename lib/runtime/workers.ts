import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { packageRoot } from "../db/package-root.ts";
import type { JobName, Offload } from "../review/jobs.ts";
import { KeptResults } from "./kept-results.ts";

/** The names of the chunks that it imports follow from their content. */
const PROGRAM = path.join(packageRoot, "dist", "job-worker.js");
/** The jobs work on typed arrays, and make few objects. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 6 };
/** With fewer games, a job is over before its result could be stored. */
const WORTH_KEEPING = 30_000;

/** A thread for each kind of job, started when first needed, so that a long analysis never delays a refit. */
export class Workers {
  readonly #lanes = new Map<JobName, { inTurn: LimitFunction; worker?: Worker }>();
  #kept?: KeptResults;

  constructor(private readonly resultsDir: string) {}

  readonly offload: Offload = (name, ...input) => {
    const [first] = input;
    if (("games" in first ? first.games : first).score.length < WORTH_KEEPING) return this.#run(name, ...input);
    this.#kept ??= new KeptResults(this.resultsDir, readFileSync(PROGRAM));
    return this.#kept.of([name, input], () => this.#run(name, ...input));
  };

  async close(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map((lane) => lane.inTurn(async () => lane.worker?.terminate())));
  }

  readonly #run: Offload = (name, ...input) => {
    const lane = this.#lanes.get(name) ?? { inTurn: pLimit(1) };
    this.#lanes.set(name, lane);
    return lane.inTurn(async () => {
      lane.worker ??= new Worker(PROGRAM, { workerData: name, resourceLimits: RESOURCE_LIMITS });
      lane.worker.postMessage(input);
      try {
        const [result] = await once(lane.worker, "message");
        return result;
      } catch (error) {
        // An error ends the thread.
        lane.worker = undefined;
        throw error;
      }
    });
  };
}
