import { accessSync, constants, readFileSync } from "node:fs";
import path from "node:path";
import type { Journal } from "../../contract/journal.ts";
import { endMark, judgementSection } from "../../contract/judgement.ts";
import { appendLines } from "../disk/append.ts";
import { JUDGEMENT, statWorkFile } from "../disk/work-files.ts";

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

/** Appends each sign-off and reopening that the file lacks, or has only the start of. The caller holds the lock. */
export async function completeJudgement(workDir: string, { history }: Journal): Promise<void> {
  if (history.length === 0) return;
  const text = readJudgement(workDir);
  const lines = new Set(text.split("\n"));
  const sections = history.filter((entry) => !lines.has(endMark(entry))).map(judgementSection);
  await appendLines({ file: path.join(workDir, JUDGEMENT), lines: (text ? "" : HEADING) + sections.join("") });
}
