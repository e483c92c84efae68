import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { assertFreePlace, receivingDirectory } from "../folder/creating/staging.ts";
import { isInside } from "../folder/disk/file-names.ts";
import { WORK_FOLDER } from "../folder/disk/work-files.ts";

/** The folder of that name in the first served directory that has one. Hidden folders, and links that lead out, are none. */
function findServed(directories: readonly string[], name: string): string | undefined {
  if (name.split("/").some((segment) => segment.startsWith(".") || segment === WORK_FOLDER)) return undefined;
  return directories
    .map((directory) => path.join(directory, name))
    .find((folder) => {
      try {
        return (
          statSync(folder).isDirectory() && directories.some((served) => isInside(served, realpathSync.native(folder)))
        );
      } catch {
        // Whatever the system has against the name, there is no such folder.
        return false;
      }
    });
}

/** `name` is a path under a served directory, as batches' names are. */
export function servedFolder(directories: readonly string[], name: string): string {
  const found = findServed(directories, name);
  if (found !== undefined) return found;
  throw new TiebreakError("not-found", "no-directory", `the server has no folder ${JSON.stringify(name)}`);
}

/** The same, or else the place where such a folder can be made. */
export function servedOrNewFolder(directories: readonly string[], name: string): string {
  const found = findServed(directories, name);
  if (found !== undefined) return found;
  const directory = receivingDirectory(directories);
  assertFreePlace(directory, name);
  return path.join(directory, name);
}
