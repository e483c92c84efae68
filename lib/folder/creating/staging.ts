import { createWriteStream, existsSync, lstatSync, mkdirSync, renameSync, rmdirSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { portableName } from "../disk/file-names.ts";
import { onceReleased } from "../disk/replace-file.ts";
import { explainWriteFailure, WORK_FOLDER } from "../disk/work-files.ts";
import { entriesOf, isWorkFolder } from "../search/find-batches.ts";

/** The leading dot hides it from the search for batches. */
export const STAGING_PREFIX = ".tiebreak-upload-";
const ABANDONED_MS = 24 * 60 * 60 * 1000;
const NAME_LENGTH = 60;
const LONGEST_NAME_BYTES = 255;
const UNSEARCHED = [WORK_FOLDER, "node_modules", "__MACOSX"];

export function refusedUpload(message: string, kind: "unreadable" | "too-large" = "unreadable"): TiebreakError {
  return new TiebreakError(kind, kind === "too-large" ? kind : "upload-refused", `${message}. Nothing was kept.`);
}

/** The served directory in which uploads and pushes make their folders. */
export function receivingDirectory(directories: readonly string[]): string {
  const directory = directories.find((served) => path.basename(served) !== WORK_FOLDER);
  if (directory) return directory;
  throw new TiebreakError("conflict", "no-place", `an upload needs a served folder other than ${WORK_FOLDER} itself`);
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

/** Refuses a name under which no new batch can be made, or would be found. */
export function assertFreePlace(directory: string, name: string): void {
  const refuse = (cause: string, code = "name-refused"): never => {
    throw new TiebreakError("conflict", code, `no batch can be made as ${JSON.stringify(name)}: ${cause}`);
  };
  const segments = name.split("/");
  if (segments.length > LIMITS.foldersDeepPerUpload) refuse("it is too many folders deep");
  let folder = directory;
  for (const segment of segments) {
    const isUnfit = /^\.|[. ]$/.test(segment) || portableName(segment) !== segment || UNSEARCHED.includes(segment);
    if (isUnfit || Buffer.byteLength(segment) > LONGEST_NAME_BYTES)
      refuse(`a folder cannot be called ${JSON.stringify(segment)}`);
    if (folder !== directory && isWorkFolder(path.join(folder, WORK_FOLDER)))
      refuse("it would lie inside another batch");
    folder = path.join(folder, segment);
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      refuse(`${segment} is a file or a link on the server`);
  }
  if (entriesOf(folder).length > 0) refuse("the server has a folder of that name, which is no batch", "name-taken");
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
      await Staging.sweep(directory);
      folder = await mkdtemp(path.join(directory, STAGING_PREFIX));
      const staging = new Staging(directory, folder);
      await mkdir(staging.files);
      return await job(staging);
    } catch (error) {
      throw explainWriteFailure(error, directory);
    } finally {
      if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** What a crash, or a push that was given up, has left. */
  static abandoned(directory: string): string[] {
    return entriesOf(directory)
      .filter(({ name }) => name.startsWith(STAGING_PREFIX))
      .map(({ name }) => path.join(directory, name))
      .filter(
        (folder) => Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > ABANDONED_MS,
      );
  }

  static async sweep(directory: string): Promise<void> {
    for (const folder of Staging.abandoned(directory)) await rm(folder, { recursive: true, force: true });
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

  /** Moves the staged files to exactly this path under the served directory. */
  async publishAs(name: string): Promise<string> {
    assertFreePlace(this.directory, name);
    const target = path.join(this.directory, name);
    mkdirSync(target, { recursive: true });
    rmdirSync(target);
    await onceReleased(target, async () => renameSync(this.files, target));
    return target;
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
