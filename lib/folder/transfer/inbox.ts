import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { sha256 as digest } from "../../contract/digest.ts";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { refusedUpload, STAGING_PREFIX, upTo } from "../creating/staging.ts";
import { hashFile } from "../disk/file-hashes.ts";
import { explainWriteFailure } from "../disk/work-files.ts";

/**
 * The files of one batch's push, by hash, until all have come. It outlasts a push that is cut off, so that the next
 * need not send them again, and lies in the served directory, where every server finds it.
 */
export class Inbox {
  readonly #folder: string;

  constructor(
    private readonly directory: string,
    batchName: string,
  ) {
    this.#folder = path.join(directory, `${STAGING_PREFIX}push-${digest(batchName).slice(0, 16)}`);
  }

  has(sha256: string): boolean {
    return existsSync(path.join(this.#folder, sha256));
  }

  async add(sha256: string, source: AsyncIterable<Uint8Array>): Promise<void> {
    const draft = path.join(this.#folder, randomUUID());
    try {
      await mkdir(this.#folder, { recursive: true });
      await pipeline(upTo(LIMITS.bytesPerImage, "the file", source), createWriteStream(draft, { flags: "wx" }));
      if ((await hashFile(draft)) !== sha256) throw refusedUpload(`the bytes that came do not have the hash ${sha256}`);
      await rename(draft, path.join(this.#folder, sha256));
    } catch (error) {
      throw this.#explain(error);
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** The bytes are checked again, since a crash may have cut a file that was never synced. */
  async read(sha256: string): Promise<Buffer> {
    const file = path.join(this.#folder, sha256);
    const bytes = await readFile(file).catch((error: unknown) => Promise.reject(this.#explain(error)));
    if (digest(bytes) === sha256) return bytes;
    await rm(file, { force: true });
    throw sendAgain();
  }

  clear(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #explain(error: unknown): unknown {
    // Another push of the same batch has finished, or the sender has gone.
    return ["ENOENT", "ECONNRESET"].includes(errorCode(error) ?? "")
      ? sendAgain()
      : explainWriteFailure(error, this.directory);
  }
}

function sendAgain(): TiebreakError {
  return new TiebreakError(
    "unavailable",
    "push-incomplete",
    "a file of this push did not stay on the server; push again",
  );
}
