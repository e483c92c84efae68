import { mkdirSync } from "node:fs";
import path from "node:path";
import { errorMessage } from "../contract/error.ts";
import { openDatabase, type Database } from "../db/database.ts";
import { Renditions } from "../images/renditions.ts";
import type { Context } from "../review/context.ts";
import { writeRulings } from "../review/write-rulings.ts";
import { Catalog } from "./catalog.ts";
import { Workers } from "./workers.ts";

export interface RuntimeOptions {
  /** The served directories, as real paths. */
  directories: string[];
  dataDir: string;
}

/** What one server holds. */
export class Runtime implements Context {
  readonly renditions: Renditions;
  readonly batches: Catalog;
  readonly #workers = new Workers();
  readonly offload = this.#workers.offload;

  private constructor(
    readonly options: RuntimeOptions,
    readonly db: Database,
  ) {
    this.renditions = new Renditions(path.join(options.dataDir, "renditions"));
    this.batches = new Catalog(options.directories, this);
  }

  static async start(options: RuntimeOptions): Promise<Runtime> {
    mkdirSync(options.dataDir, { recursive: true, mode: 0o700 });
    const runtime = new Runtime(options, await openDatabase(options.dataDir));
    await runtime.#recover();
    return runtime;
  }

  /** Finishes pending writes. */
  async close(): Promise<void> {
    await this.batches.close();
    await this.#workers.close();
    await this.db.$disconnect();
  }

  /** Writes the rulings of votes that a crash left between the database and the folder. */
  async #recover(): Promise<void> {
    for (const { batchId } of await this.db.dirtyQuestion.groupBy({ by: ["batchId"] })) {
      try {
        await writeRulings(this, await this.batches.open(batchId));
      } catch (error) {
        console.warn(`Votes in batch ${batchId} are kept, but not yet in its folder: ${errorMessage(error)}`);
      }
    }
  }
}
