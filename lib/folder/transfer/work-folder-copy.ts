import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import pMap from "p-map";
import { sha256 } from "../../contract/digest.ts";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { syncFolder } from "../disk/append.ts";
import { hashFile } from "../disk/file-hashes.ts";
import { ID_FILE } from "../disk/id-file.ts";
import { isJson } from "../disk/line-reader.ts";
import { FolderLock, LOCK } from "../disk/lock.ts";
import { makeSubfolder } from "../disk/permissions.ts";
import { RECEIVED } from "../disk/received.ts";
import { DRAFT, replaceFile } from "../disk/replace-file.ts";
import {
  ARCHIVED,
  COMPOSITES,
  isWritable,
  PAIRS,
  RECORDS,
  stampOf,
  statWorkFile,
  VERDICT,
  WORK_FOLDER,
} from "../disk/work-files.ts";
import { KEPT_FOLDER } from "../records/kept-file.ts";
import { PULLED } from "./place-files.ts";

/** Each file's SHA-256, by its path within the work folder, with forward slashes. */
type FileList = Record<string, string>;

/** What says where a batch stands. The pairs come last, so that a copy has the pair of each look that it has. */
const STATE = [...RECORDS.filter((name) => name !== PAIRS), ID_FILE, ARCHIVED, KEPT_FOLDER, PAIRS];
const FILES_AT_ONCE = 8;
const READS = 10;

/** Links are not followed. */
function filesAt(workDir: string, name: string): string[] {
  const stats = lstatSync(path.join(workDir, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [name] : [];
  return readdirSync(path.join(workDir, name)).flatMap((inner) => filesAt(workDir, `${name}/${inner}`));
}

function stateFiles(workDir: string): string[] {
  return STATE.flatMap((name) => filesAt(workDir, name));
}

/** A work folder of another name may hold the images too, or other batches. */
function otherFiles(workDir: string): string[] {
  const names = path.basename(workDir) === WORK_FOLDER ? readdirSync(workDir) : [COMPOSITES, PULLED, RECEIVED];
  return names
    .filter((name) => !STATE.includes(name) && name !== LOCK && !DRAFT.test(name))
    .flatMap((name) => filesAt(workDir, name));
}

/** A judge takes no lock: it appends rows, and writes verdict.json in place. */
async function readWhole(file: string): Promise<Buffer> {
  for (let read = 1; ; read++) {
    const before = stampOf(statWorkFile(file));
    const bytes = await readFile(file);
    const hasChanged = stampOf(statWorkFile(file)) !== before;
    if (file.endsWith(".jsonl")) return hasChanged ? bytes.subarray(0, bytes.lastIndexOf("\n") + 1) : bytes;
    // A verdict that stays broken is copied as it is.
    if (!hasChanged && (path.basename(file) !== VERDICT || isJson(bytes.toString().trim()) || read === READS))
      return bytes;
    if (read === READS)
      throw new TiebreakError("unavailable", "file-changing", `another program keeps rewriting ${file}`);
    await setTimeout(20);
  }
}

/** Copies a work folder that may be in use. Votes wait only while its records are read. */
export async function copyWorkFolder(workDir: string, copy: string): Promise<FileList> {
  const read = async (name: string): Promise<Buffer | null> =>
    readWhole(path.join(workDir, name)).catch((error: unknown) => {
      if (errorCode(error) === "ENOENT") return null;
      throw error;
    });
  const readState = async (): Promise<Map<string, Buffer | null>> =>
    new Map(await pMap(stateFiles(workDir), async (name) => [name, await read(name)] as const, { concurrency: 1 }));
  const state = await (isWritable(workDir) ? new FolderLock(workDir).run(readState) : readState());
  const files: [string, string][] = [];
  const save = async (name: string): Promise<void> => {
    const bytes = state.get(name) ?? (await read(name));
    if (!bytes) return;
    mkdirSync(path.dirname(path.join(copy, name)), { recursive: true });
    await writeFile(path.join(copy, name), bytes, { flush: true });
    files.push([name, sha256(bytes)]);
  };
  await pMap([...state.keys(), ...otherFiles(workDir)], save, { concurrency: FILES_AT_ONCE, stopOnError: false }).catch(
    (error: AggregateError) => Promise.reject(error.errors[0]),
  );
  return Object.fromEntries(files.sort());
}

export interface Differences {
  missing: string[];
  /** There, with other bytes. */
  changed: string[];
  /** Records that the list does not have. */
  added: string[];
}

export async function compareWorkFolder(workDir: string, files: FileList): Promise<Differences> {
  const found: Differences = { missing: [], changed: [], added: [] };
  for (const [name, hash] of Object.entries(files)) {
    const file = path.join(workDir, name);
    if (!statWorkFile(file)) found.missing.push(name);
    else if ((await hashFile(file)) !== hash) found.changed.push(name);
  }
  found.added = stateFiles(workDir).filter((name) => !Object.hasOwn(files, name));
  return found;
}

function makeFolders(folder: string): void {
  if (existsSync(folder)) return;
  makeFolders(path.dirname(folder));
  makeSubfolder(folder);
}

/** Makes a work folder what its copy is. Files that are no records, and that the copy lacks, stay. */
export async function putBackWorkFolder(
  copy: string,
  workDir: string,
  { missing, changed, added }: Differences,
): Promise<void> {
  makeFolders(workDir);
  const lock = new FolderLock(workDir);
  await lock.run(async () => {
    for (const name of added) rmSync(path.join(workDir, name), { force: true });
    for (const name of [...missing, ...changed]) {
      const file = path.join(workDir, name);
      makeFolders(path.dirname(file));
      lock.assertOurs();
      await replaceFile(file, await readFile(path.join(copy, name)));
    }
    await syncFolder(workDir);
  });
}
