import { existsSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { readRecords } from "../folder/batch/read-records.ts";
import { PAIRS, VERDICT } from "../folder/disk/work-files.ts";
import type { Records } from "../folder/records/records.ts";
import { rankTournament, reportOf, type Ranked } from "../ranking/report.ts";
import { tournamentOf } from "../ranking/tournament.ts";
import { printResult, printWarnings } from "./output.ts";

interface RankOptions {
  work: string;
  next?: number;
  write?: boolean;
}

function noPairs(work: string): TiebreakError {
  return new TiebreakError("not-found", "no-pairs", `no pairs in ${work} (run compare prepare)`);
}

function checkRecords(records: Records, work: string): void {
  printWarnings(records.warnings());
  if (records.ledger.pairs.size === 0) throw noPairs(work);
}

async function rankOnly(work: string): Promise<Ranked> {
  const records = await readRecords(work);
  checkRecords(records, work);
  return rankTournament(tournamentOf(records.ledger, records.journal.retired));
}

async function rankAndSave(work: string): Promise<Ranked> {
  const { Batch } = await import("../folder/batch/batch.ts");
  const { saveRanking } = await import("../folder/results/save-verdict.ts");
  const batch = await Batch.open(work);
  checkRecords(batch.records, work);
  await saveRanking(batch);
  return batch.ranked();
}

export async function rank({ work, next, write }: RankOptions): Promise<void> {
  if (!existsSync(path.join(work, PAIRS))) throw noPairs(work);
  const ranked = await (write ? rankAndSave(work) : rankOnly(work));
  printResult({ ...reportOf(ranked, { next }), ...(write && { verdict: path.join(work, VERDICT) }) });
}
