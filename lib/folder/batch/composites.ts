import path from "node:path";
import type { Order } from "../../contract/rows.ts";
import type { Pair } from "../../ranking/pair.ts";
import { isInside } from "../disk/file-names.ts";
import { compositeFile } from "../disk/work-files.ts";
import type { Located } from "../search/locator.ts";
import type { Batch } from "./batch.ts";

/** The picture that the judge saw. It is looked for under its usual name, since the recorded path is only a hint. */
export async function findComposite(batch: Batch, pair: Pair, order: Order): Promise<Located | null> {
  const file = compositeFile(batch.workDir, pair.pair, order);
  const hashed = isInside(batch.workDir, file) ? await batch.images.hashes.of(file) : null;
  return hashed && { ...hashed, file: path.relative(batch.root, file) };
}
