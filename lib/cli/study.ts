import { lackInWords } from "../exchange/gather/coverage.ts";
import { gatherStudy, type GatherOptions } from "../exchange/gather/gather-study.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { assertFolder } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";

const LACKS_TOLD = 20;

export async function study(folders: string[], { into, ...options }: GatherOptions & { into: string }): Promise<void> {
  folders.forEach(assertFolder);
  const originals = { base: process.cwd(), folders, hashes: new FileHashes() };
  const { warnings, ...result } = await gatherStudy(into, originals, options);
  const lacking = result.sources.filter(({ lacks }) => lacks > 0).slice(0, LACKS_TOLD);
  printWarnings([...warnings, ...lacking.map(lackInWords)]);
  printResult({ study: into, ...result });
}
