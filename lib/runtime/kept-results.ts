import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { replaceFile } from "../folder/disk/replace-file.ts";

const MOST_KEPT = 40;

/**
 * The last results of long jobs, on disk, so that a large batch which has not changed opens without being fitted again.
 * It is a cache: whatever goes wrong with it, the job is run.
 */
export class KeptResults {
  /** `program` is the code of the jobs, since another release may give other results. */
  constructor(
    private readonly folder: string,
    private readonly program: Buffer,
  ) {}

  async of<Result>(input: unknown, job: () => Promise<Result>): Promise<Result> {
    const file = path.join(
      this.folder,
      createHash("sha256").update(this.program).update(serialize(input)).digest("hex"),
    );
    try {
      return deserialize(await readFile(file)) as Result;
    } catch {
      const result = await job();
      await this.#keep(file, result).catch(() => undefined);
      return result;
    }
  }

  async #keep(file: string, result: unknown): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await replaceFile(file, serialize(result));
    const files = (await readdir(this.folder)).map((name) => path.join(this.folder, name));
    if (files.length < 2 * MOST_KEPT) return;
    const dated = await Promise.all(files.map(async (kept) => ({ kept, at: (await stat(kept)).mtimeMs })));
    for (const { kept } of dated.sort((x, y) => y.at - x.at).slice(MOST_KEPT)) await rm(kept, { force: true });
  }
}

/** Nothing but results is removed, whatever else the folder holds. */
export async function clearResults(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  for (const name of names) if (/^[\da-f]{64}$/.test(name)) await rm(path.join(folder, name), { force: true });
}
