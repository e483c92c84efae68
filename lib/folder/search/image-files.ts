import { readdirSync, type Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { isImageName } from "../../contract/image-name.ts";
import { PAIRS, WORK_FOLDER } from "../disk/work-files.ts";

export function isImageEntry(entry: Dirent): boolean {
  return !entry.isDirectory() && isImageName(entry.name);
}

/** The names of the images directly in a folder. */
export function imagesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(isImageEntry);
  return entries.map(({ name }) => name).sort();
}

export function isSearched(entry: Dirent): boolean {
  return entry.isDirectory() && !entry.name.startsWith(".") && !["node_modules", "__MACOSX"].includes(entry.name);
}

/** The images under a batch's folder, by name, leaving out work folders and other batches nested in it. */
export async function imageFilesUnder(folder: string, isTop: boolean = true): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  if (!isTop && entries.some(({ name }) => name === PAIRS || name === WORK_FOLDER)) return [];
  const found: string[][] = [];
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    const file = path.join(folder, entry.name);
    if (isSearched(entry) && entry.name !== WORK_FOLDER) found.push(await imageFilesUnder(file, false));
    else if (isImageEntry(entry)) found.push([file]);
  }
  return found.flat();
}
