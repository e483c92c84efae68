import path from "node:path";
import { verdictFolderOf } from "../folder/batch/open-work-folder.ts";
import { initVerdict, type InitOptions } from "../folder/creating/init-verdict.ts";
import { VERDICT } from "../folder/disk/work-files.ts";
import { printResult } from "./output.ts";

export async function verdictInit(dir: string, images: string[], options: InitOptions): Promise<void> {
  const workDir = verdictFolderOf(dir);
  printResult({ verdict: path.join(workDir, VERDICT), items: await initVerdict(workDir, images, options) });
}
