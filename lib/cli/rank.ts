import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { openPairs } from "../folder/open-work-folder.ts";
import { VERDICT } from "../folder/work-files.ts";
import { reportOf } from "../ranking/report.ts";
import { printResult, printWarnings } from "./output.ts";

interface RankOptions {
  work: string;
  next?: number;
  write?: boolean;
}

export async function rank({ work, next, write }: RankOptions): Promise<void> {
  const batch = await openPairs(work);
  printWarnings(batch?.records.warnings() ?? []);
  if (!batch?.ledger.pairs.size) {
    throw new TiebreakError("not-found", "no-pairs", `no pairs in ${work} (run compare prepare)`);
  }
  if (write) {
    const { saveRanking } = await import("../folder/save-verdict.ts");
    await saveRanking(batch);
  }
  printResult({ ...reportOf(await batch.ranked(), { next }), ...(write && { verdict: path.join(work, VERDICT) }) });
}
