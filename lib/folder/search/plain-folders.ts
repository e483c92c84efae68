import { readdir } from "node:fs/promises";
import path from "node:path";
import { WORK_FOLDER } from "../disk/work-files.ts";
import { isWorkFolder } from "./find-batches.ts";
import { isImageEntry, isSearched } from "./image-files.ts";
import { isReferenceFolder } from "./references.ts";

/** Enough for a page that offers them. */
const USUAL_BOUNDS = { visited: 2000, found: 100 };

interface PlainFolder {
  folder: string;
  images: number;
}

/** Folders with two or more images directly in them, outside any batch. The search is bounded, nearest first. */
export async function findPlainFolders(directory: string, most = USUAL_BOUNDS): Promise<PlainFolder[]> {
  const found: PlainFolder[] = [];
  const pending = [directory];
  for (let at = 0; at < Math.min(pending.length, most.visited) && found.length < most.found; at++) {
    const folder = pending[at]!;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const inner = entries
      .filter(isSearched)
      .map(({ name }) => path.join(folder, name))
      .sort();
    if (isWorkFolder(folder) || inner.some(isWorkFolder)) continue;
    // A work folder that is a link is never served, and a batch begun here would be written wherever it leads.
    if (entries.some((entry) => entry.name === WORK_FOLDER && !entry.isDirectory())) continue;
    const images = entries.filter(isImageEntry).length;
    if (images >= 2) found.push({ folder, images });
    const isWorthALook = (name: string): boolean => name !== WORK_FOLDER && !(images >= 2 && isReferenceFolder(name));
    pending.push(...inner.filter((child) => isWorthALook(path.basename(child))).slice(0, most.visited));
  }
  return found;
}
