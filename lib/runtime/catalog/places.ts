import path from "node:path";
import { sha256 } from "../../contract/digest.ts";
import { isInside, relativeFile } from "../../folder/disk/file-names.ts";

/** Where a batch is, and what it is called. A batch that moves gets another of these objects. */
export interface Place {
  id: string;
  name: string;
  workDir: string;
}

export function batchName(directory: string, workDir: string): string {
  const root = path.dirname(workDir);
  return (isInside(directory, root) && relativeFile(directory, root)) || path.basename(root);
}

/** The id of a new batch. It follows from the real path, so links to a batch outlast the database. */
export function idFromPath(workDir: string, isTaken: (id: string) => boolean = () => false): string {
  for (let attempt = 0; ; attempt++) {
    const id = sha256(attempt === 0 ? workDir : `${workDir}\0${attempt}`).slice(0, 16);
    if (!isTaken(id)) return id;
  }
}

/** The place of a batch that nobody has seen before. */
export function placeOf(directory: string, workDir: string, isTaken?: (id: string) => boolean): Place {
  return { id: idFromPath(workDir, isTaken), name: batchName(directory, workDir), workDir };
}
