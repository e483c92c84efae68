import { workFolderOf } from "../folder/find-batches.ts";
import { verifyFolder } from "../folder/verify.ts";
import { printResult, printWarnings } from "./output.ts";

export async function verify(dir: string): Promise<void> {
  const { warnings, ...verification } = await verifyFolder(workFolderOf(dir));
  printWarnings(warnings);
  printResult(verification, verification.holds);
}
