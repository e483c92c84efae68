import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { packageRoot } from "../db/package-root.ts";
import type { JobName, Offload } from "../review/jobs.ts";

/** A thread for each kind of job, started when first needed, so that a long analysis never delays a refit. */
export class Workers {
  readonly #lanes = new Map<JobName, { inTurn: LimitFunction; worker?: Worker }>();

  readonly offload: Offload = (name, ...input) => {
    const lane = this.#lanes.get(name) ?? { inTurn: pLimit(1) };
    this.#lanes.set(name, lane);
    return lane.inTurn(async () => {
      lane.worker ??= new Worker(path.join(packageRoot, "dist", "job-worker.js"), { workerData: name });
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

  async close(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map((lane) => lane.inTurn(async () => lane.worker?.terminate())));
  }
}
