import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { itemsOf } from "../../contract/verdict.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { isInside, isNetworkPath } from "../disk/file-names.ts";
import { VerdictFile } from "../records/verdict-file.ts";
import { Batch } from "./batch.ts";

/**
 * Opens a batch that may use only its own folder and the files that its items name. A path in pairs.jsonl could
 * otherwise lead a copy back to the original's images, and hide a change to its own.
 */
export function openAlone(workDir: string): Promise<Batch> {
  const root = path.dirname(path.resolve(workDir));
  const named = itemsOf(new VerdictFile(workDir).read())
    .flatMap(({ file }) => (isNetworkPath(file) ? [] : path.resolve(root, file)))
    .filter((file) => existsSync(file));
  const home = realpathSync.native(root);
  const outside = named.map((file) => realpathSync.native(file)).filter((file) => !isInside(home, file));
  return Batch.open(workDir, { hashes: new FileHashes([home, ...outside]) });
}
