import { existsSync } from "node:fs";
import path from "node:path";
import { isInside, relativeFile } from "../folder/disk/file-names.ts";
import { entriesOf, isWorkFolder } from "../folder/search/find-batches.ts";

/** A folder's settings are stored under its real path, since its name depends on what is being served. */
type PathScope = `path:${string}`;

export function pathScope(folder: string): PathScope {
  return `path:${folder}`;
}

/** Null for the scope of a batch or of the server. */
export function folderOfScope(scope: string): string | null {
  return scope.startsWith("path:") ? scope.slice("path:".length) : null;
}

/** The nearest first. */
export function foldersAbove(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...foldersAbove(parent)];
}

/** Between the real paths of folders and the names that people know them by, which are those of batches. */
export class FolderNames {
  constructor(private readonly directories: readonly string[]) {}

  /** Null if it has no bearing on what is served. A served directory `acme` that is no batch is called `../acme`. */
  nameOf(folder: string): string | null {
    const around = this.directories.find((directory) => directory !== folder && isInside(directory, folder));
    if (around) return relativeFile(around, folder);
    if (this.directories.includes(folder) && isBatch(folder)) return path.basename(folder);
    const within = this.directories.find((directory) => isInside(folder, directory));
    return within ? `${relativeFile(within, path.dirname(folder))}/${path.basename(folder)}` : null;
  }

  /** One for each served directory that has it. If none has it yet, wherever it may come to be. */
  foldersCalled(name: string): string[] {
    const possible = this.possibleFolders(name);
    const existing = possible.filter((folder) => existsSync(folder));
    return existing.length > 0 ? existing : possible;
  }

  /** A folder may be set up before it is there, but its name may as well be mistyped. */
  warningsFor(name: string): { warnings?: string[] } {
    if (name === "" || this.possibleFolders(name).some(isFolder)) return {};
    return { warnings: [`The server has no folder ${JSON.stringify(name)}. This holds once there is one.`] };
  }

  possibleFolders(name: string): string[] {
    const inside = this.directories.map((directory) => path.resolve(directory, name));
    const itself = this.directories.filter((directory) => path.basename(directory) === name && isBatch(directory));
    return [...new Set([...inside, ...itself])].filter((folder) => this.nameOf(folder) !== null);
  }
}

function isFolder(place: string): boolean {
  return existsSync(path.join(place, path.sep));
}

/** A served directory that is a batch goes by its own name. */
function isBatch(directory: string): boolean {
  return entriesOf(directory).some(({ name }) => isWorkFolder(path.join(directory, name)));
}
