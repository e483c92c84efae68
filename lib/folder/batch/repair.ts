import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { restatementOf } from "../../ranking/restate.ts";
import { completeJudgement } from "../records/judgement-file.ts";
import type { RecordSource } from "../records/record-source.ts";
import type { Records } from "../records/records.ts";
import { restateFile } from "../records/restate-file.ts";
import type { VerdictFile } from "../records/verdict-file.ts";
import type { Writer } from "../records/writer.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { updateVerdict } from "./update-verdict.ts";

interface Repairable extends RecordSource {
  readonly verdictFile: VerdictFile;
  snapshot(): Promise<Snapshot>;
}

/** Whether matches.jsonl was overwritten by a copy from before the sign-off restated it. */
export function lacksRestatement({ journal, ledger }: Records): boolean {
  return journal.signoff !== null && ledger.restated.length === 0 && restatementOf(ledger).changed;
}

/** Reads what is new, and makes good what a crash or another program has left undone. Every write begins with it. */
export async function repair(batch: Repairable, writer: Writer): Promise<void> {
  await batch.records.kept.carryOver(batch.lock);
  await batch.verdictFile.putBackLateSave();
  await batch.catchUp();
  const wasOverwritten = batch.records.lacksRulings || lacksRestatement(batch.records);
  await completeJudgement(batch);
  await writer.completeRecords();
  if (!wasOverwritten) return;
  try {
    await updateVerdict(batch.verdictFile, () => batch.snapshot());
    if (batch.records.journal.signoff) await restateFile(batch);
  } catch (error) {
    // The rulings are back, so a judge at work or an unreadable verdict need not stop the write that follows.
    if (!isTiebreakError(error)) throw error;
    console.warn(`The repair of ${batch.workDir} is not finished: ${errorMessage(error)}`);
  }
}
