import { openPairs } from "../folder/batch/open-work-folder.ts";
import { recordLook, unknownPair, type GivenLook } from "../folder/creating/record-look.ts";
import { printResult, printWarnings } from "./output.ts";

interface RecordOptions extends Pick<GivenLook, "confidence" | "criteria" | "judge"> {
  work: string;
}

export async function compareRecord(pair: string, order: string, pick: string, options: RecordOptions): Promise<void> {
  const { work, ...details } = options;
  const batch = await openPairs(work);
  if (!batch) throw unknownPair(pair);
  printWarnings(batch.records.warnings());
  printResult({ pair, resolved: await recordLook(batch, { pair, order, pick, ...details }) });
}
