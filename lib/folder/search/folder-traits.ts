import { closeSync, openSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { hashFile, statFile } from "../disk/file-hashes.ts";
import { readIdFile } from "../disk/id-file.ts";
import { PAIRS, statWorkFile, VERDICT } from "../disk/work-files.ts";
import { imagesIn } from "./image-files.ts";

const HEAD_BYTES = 16_384;
const HASHES_PER_FILE = 16;
const DIGITS = 12;

/** What a work folder can be recognised by, without reading its batch. */
export interface FolderTraits {
  /** What its id file says. */
  writtenId: string | null;
  inode: string;
  /** The starts of the hashes of its first images. */
  images: string[];
}

/** Outlasts a rename, but not a copy. The time tells apart two folders that got one number. Empty if there is none. */
export function inodeOf(folder: string): string {
  try {
    const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
    return stats?.isDirectory() ? `${stats.ino}:${stats.birthtimeNs}` : "";
  } catch {
    return "";
  }
}

/** By a search of the text, since the file may be huge, or half written. */
function firstHashesIn(file: string): string[] {
  let descriptor: number | undefined;
  try {
    if (!statWorkFile(file)) return [];
    descriptor = openSync(file, "r");
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    const text = head.toString("latin1", 0, readSync(descriptor, head));
    return [...new Set(text.match(/(?<="sha256": ?")[0-9a-f]{64}/g))].slice(0, HASHES_PER_FILE);
  } catch {
    return [];
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

async function hashFirstImages(root: string): Promise<string[]> {
  try {
    const files = imagesIn(root).map((name) => path.join(root, name));
    return await Promise.all(files.filter(statFile).slice(0, HASHES_PER_FILE).map(hashFile));
  } catch {
    return [];
  }
}

export async function traitsOf(workDir: string): Promise<FolderTraits> {
  const recorded = [VERDICT, PAIRS].flatMap((name) => firstHashesIn(path.join(workDir, name)));
  const hashes = recorded.length > 0 ? recorded : await hashFirstImages(path.dirname(workDir));
  const images = [...new Set(hashes.map((hash) => hash.slice(0, DIGITS)))].sort();
  return { writtenId: readIdFile(workDir), inode: inodeOf(workDir), images };
}

/** Half will do, since images join and leave a batch. A folder that is still being filled may turn out to be any. */
export function mayBeSameImages(some: readonly string[], others: readonly string[]): boolean {
  return 2 * some.filter((hash) => others.includes(hash)).length >= Math.min(some.length, others.length);
}
