import { createWriteStream, existsSync, readdirSync, renameSync, rmdirSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { portableName } from "../disk/file-names.ts";
import { onceReleased } from "../disk/replace-file.ts";
import { explainWriteFailure, WORK_FOLDER } from "../disk/work-files.ts";

/** The leading dot hides it from the search for batches. */
const PREFIX = ".tiebreak-upload-";
const ABANDONED_MS = 24 * 60 * 60 * 1000;
const NAME_LENGTH = 60;
const UNSEARCHED = [WORK_FOLDER, "node_modules", "__MACOSX"];

export function refusedUpload(message: string, kind: "unreadable" | "too-large" = "unreadable"): TiebreakError {
  return new TiebreakError(kind, kind === "too-large" ? kind : "upload-refused", `${message}. Nothing was kept.`);
}

/** Passes bytes on until there are too many. */
export async function* upTo(limit: number, what: string, source: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) throw refusedUpload(`${what} is over ${limit} bytes`, "too-large");
    yield chunk;
  }
}

/** A name that every system takes, and that the search for batches does not pass over. */
function folderName(wanted: string): string {
  const clean = portableName(wanted.normalize());
  const name = [...clean]
    .slice(0, NAME_LENGTH)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  return name === "" || UNSEARCHED.includes(name) ? "upload" : name;
}

/** An upload's files until they are checked. It lies in the served directory, so that one rename publishes them. */
export class Staging {
  /** Where the files are gathered. */
  readonly files: string;
  /** Where a zip waits to be unpacked. */
  readonly archive: string;

  private constructor(
    private readonly directory: string,
    private readonly folder: string,
  ) {
    this.files = path.join(folder, "files");
    this.archive = path.join(folder, "upload.zip");
  }

  /** Runs a job on a new staging folder, and removes whatever the job has not published. */
  static async during<Result>(directory: string, job: (staging: Staging) => Promise<Result>): Promise<Result> {
    let folder: string | undefined;
    try {
      await Staging.#sweep(directory);
      folder = await mkdtemp(path.join(directory, PREFIX));
      const staging = new Staging(directory, folder);
      await mkdir(staging.files);
      return await job(staging);
    } catch (error) {
      throw explainWriteFailure(error, directory);
    } finally {
      if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Removes what a crash left. */
  static async #sweep(directory: string): Promise<void> {
    for (const name of readdirSync(directory).filter((entry) => entry.startsWith(PREFIX))) {
      const folder = path.join(directory, name);
      const changed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changed > ABANDONED_MS) await rm(folder, { recursive: true, force: true });
    }
  }

  addArchive(source: AsyncIterable<Uint8Array>): Promise<void> {
    return pipeline(source, createWriteStream(this.archive, { flags: "wx" }));
  }

  /** `segments` must be plain names. */
  async add(segments: readonly string[], source: AsyncIterable<Uint8Array>): Promise<void> {
    const name = JSON.stringify(segments.join("/"));
    const file = path.join(this.files, ...segments);
    try {
      await mkdir(path.dirname(file), { recursive: true });
      await pipeline(upTo(LIMITS.bytesPerImage, name, source), createWriteStream(file, { flags: "wx" }));
    } catch (error) {
      const code = errorCode(error) ?? "";
      if (["EEXIST", "ENOTDIR", "EISDIR"].includes(code)) throw refusedUpload(`two entries take the place of ${name}`);
      if (["ENAMETOOLONG", "EINVAL", "EILSEQ"].includes(code))
        throw refusedUpload(`no file can be called ${name} here`);
      throw error;
    }
  }

  /** Moves a staged folder into the served directory, under the first free name. */
  async publish(folder: string, wanted: string): Promise<string> {
    const name = folderName(wanted);
    for (let number = 1; ; number++) {
      const target = path.join(this.directory, number === 1 ? name : `${name}-${number}`);
      if (existsSync(target)) continue;
      try {
        // Making the folder claims the name, also against another process.
        await mkdir(target);
      } catch (error) {
        if (errorCode(error) === "EEXIST") continue;
        throw error;
      }
      // Windows renames onto no folder, not even an empty one.
      rmdirSync(target);
      await onceReleased(target, async () => renameSync(folder, target));
      return target;
    }
  }
}
