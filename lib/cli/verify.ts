import { verifyFolder } from "../folder/results/verify.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { printResult, printWarnings } from "./output.ts";

export async function verify(dir: string): Promise<void> {
  const { warnings, ...verification } = await verifyFolder(workFolderOf(dir));
  printWarnings(warnings);
  printResult(verification, verification.holds);
}
