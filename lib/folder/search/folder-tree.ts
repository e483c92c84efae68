import { statSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { WORK_FOLDER } from "../disk/work-files.ts";
import { entriesOf, isWorkFolder } from "./find-batches.ts";
import { isSearched } from "./image-files.ts";

const FOLDERS_PER_TURN = 200;
/** A folder changed more lately than this may change again within the same tick of the file system's clock. */
const SETTLING_MS = 2000;

interface Folder {
  path: string;
  /** Its time when it was listed; NaN where that cannot be trusted. */
  changed: number;
  isWork: boolean;
  children: Folder[];
}

function changeTime(folder: string): number {
  try {
    return statSync(folder, { throwIfNoEntry: false })?.ctimeMs ?? NaN;
  } catch {
    return NaN;
  }
}

function relist(folder: Folder): void {
  const changed = changeTime(folder.path);
  if (changed === folder.changed) return;
  folder.changed = Date.now() - changed > SETTLING_MS ? changed : NaN;
  folder.isWork = isWorkFolder(folder.path);
  const known = new Map(folder.children.map((child) => [child.path, child]));
  const entries = folder.isWork && path.basename(folder.path) === WORK_FOLDER ? [] : entriesOf(folder.path);
  folder.children = entries.filter(isSearched).map(({ name }) => {
    const child = path.join(folder.path, name);
    return known.get(child) ?? { path: child, changed: NaN, isWork: false, children: [] };
  });
}

/** The work folders under a directory, found again by listing only the folders that changed. Links are not followed. */
export class FolderTree {
  readonly #top: Folder;

  constructor(readonly directory: string) {
    this.#top = { path: directory, changed: NaN, isWork: false, children: [] };
  }

  /** New batches seldom appear inside known ones, so `looksInside` may say no for some, by their number. */
  async workFolders(looksInside: (batch: number) => boolean = () => true): Promise<string[]> {
    const found: string[] = [];
    const pending = [{ folder: this.#top, isDue: true }];
    let looked = 0;
    for (let next; (next = pending.pop());) {
      const { folder } = next;
      const isBatch = folder !== this.#top && folder.children.some((child) => child.isWork);
      const isDue = next.isDue && (!isBatch || looksInside(found.length));
      if (isDue) relist(folder);
      if (isDue && ++looked % FOLDERS_PER_TURN === 0) await setImmediate();
      if (folder.isWork) found.push(folder.path);
      for (const child of folder.children) pending.push({ folder: child, isDue });
    }
    return found;
  }
}

/** One search, for the work folders in or under a directory, by name. */
export async function workFoldersUnder(directory: string): Promise<string[]> {
  return (await new FolderTree(directory).workFolders()).sort();
}
