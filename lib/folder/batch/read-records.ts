import { hasRowsToCarry } from "../records/kept-matches.ts";
import { Records } from "../records/records.ts";

/** One reading of a work folder, for a command that needs no more of a batch than its rows and must start quickly. */
export async function readRecords(workDir: string): Promise<Records> {
  const records = new Records(workDir);
  if (!hasRowsToCarry(workDir) && (await records.read()) !== "replaced") return records;
  const { Batch } = await import("./batch.ts");
  return (await Batch.open(workDir)).records;
}
