import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { itemsOf } from "../../contract/verdict.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { isInside, isNetworkPath } from "../disk/file-names.ts";
import { VerdictFile } from "../records/verdict-file.ts";
import { referenceFiles } from "../search/references.ts";
import { Batch } from "./batch.ts";

/**
 * Opens a batch that may use only its own folder and the files that its items and references name. A path in pairs.jsonl could
 * otherwise lead a copy back to the original's images, and hide a change to its own.
 */
export async function openAlone(workDir: string): Promise<Batch> {
  const root = path.dirname(path.resolve(workDir));
  const verdict = new VerdictFile(workDir).read();
  const named = [...itemsOf(verdict), ...(await referenceFiles(root, verdict)).files]
    .flatMap(({ file }) => (isNetworkPath(file) ? [] : path.resolve(root, file)))
    .filter((file) => existsSync(file));
  const home = realpathSync.native(root);
  const outside = named.map((file) => realpathSync.native(file)).filter((file) => !isInside(home, file));
  return Batch.open(workDir, { hashes: new FileHashes([home, ...outside]) });
}
