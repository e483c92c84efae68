import type { Restatement } from "../../ranking/restate.ts";
import type { Batch } from "../batch/batch.ts";
import { restateFile } from "../records/restate-file.ts";

/** Makes every version-1 tool rank the folder as Tiebreak does. Call it inside `batch.write`. */
export function restateMatches(batch: Batch): Promise<Restatement> {
  return restateFile(batch);
}
