import type { Batch } from "../folder/batch.ts";
import { countOpen } from "./questions.ts";

/** Whether the lead needs no more answers. */
export async function isSettled(batch: Batch): Promise<boolean> {
  const { openPairs, openCycles } = countOpen(batch);
  return openPairs + openCycles === 0;
}
