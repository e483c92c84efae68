import path from "node:path";
import { sha256 } from "../../contract/digest.ts";
import { isInside, relativeFile } from "../../folder/disk/file-names.ts";

/** Where a batch is, and what it is called. */
export interface Place {
  id: string;
  name: string;
  workDir: string;
}

/** The id follows from the real path, so links to a batch outlast the database. */
export function placeOf(directory: string, workDir: string): Place {
  const root = path.dirname(workDir);
  const name = (isInside(directory, root) && relativeFile(directory, root)) || path.basename(root);
  return { id: sha256(workDir).slice(0, 16), name, workDir };
}
