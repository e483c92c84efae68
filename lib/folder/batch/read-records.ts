import { Records } from "../records/records.ts";

/** One reading of a work folder, for a command that needs no more of a batch than its rows and must start quickly. */
export async function readRecords(workDir: string): Promise<Records> {
  const records = new Records(workDir);
  await records.read();
  return records;
}
