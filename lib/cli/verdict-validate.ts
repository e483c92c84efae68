import path from "node:path";
import { verdictFolderOf } from "../folder/batch/open-work-folder.ts";
import { VERDICT } from "../folder/disk/work-files.ts";
import { validateStored } from "../folder/results/validate-stored.ts";
import { printResult } from "./output.ts";

export async function verdictValidate(dir: string): Promise<void> {
  const workDir = verdictFolderOf(dir);
  const problems = await validateStored(workDir);
  const valid = problems.length === 0;
  printResult({ verdict: path.join(workDir, VERDICT), valid, problems }, valid);
}
