import { accessSync, constants, readFileSync } from "node:fs";
import path from "node:path";
import { endMark, judgementSection } from "../../contract/journal/judgement.ts";
import { appendLines } from "../disk/append.ts";
import { JUDGEMENT, statWorkFile } from "../disk/work-files.ts";
import type { RecordSource } from "./record-source.ts";

const HEADING =
  "# Judgement\n\nEvery sign-off and reopening of this batch, oldest first. This file is only appended to.\n";

/** Empty if there is no file. */
export function readJudgement(workDir: string): string {
  const file = path.join(workDir, JUDGEMENT);
  return statWorkFile(file) ? readFileSync(file, "utf8").replaceAll("\r\n", "\n") : "";
}

export function assertJudgementWritable(workDir: string): void {
  const file = path.join(workDir, JUDGEMENT);
  if (statWorkFile(file)) accessSync(file, constants.R_OK | constants.W_OK);
}

/** Appends each sign-off and reopening that the file lacks, or has only the start of. The caller has the lock. */
export async function completeJudgement({ workDir, lock, records }: RecordSource): Promise<void> {
  const { history } = records.journal;
  if (history.length === 0) return;
  const text = readJudgement(workDir);
  const lines = new Set(text.split("\n"));
  const sections = history.filter((entry) => !lines.has(endMark(entry))).map(judgementSection);
  await appendLines(lock, { file: path.join(workDir, JUDGEMENT), lines: (text ? "" : HEADING) + sections.join("") });
}
