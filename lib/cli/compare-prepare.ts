import { preparePair } from "../folder/creating/prepare-pair.ts";
import { printResult, printWarnings } from "./output.ts";

export async function comparePrepare(a: string, b: string, options: { work: string; cell?: number }): Promise<void> {
  const { pair, images, warnings } = await preparePair(options.work, a, b, options.cell);
  const instructions =
    "Look at each picture on its own, and choose the better position: 1 (left), 2 (right) or tie. " +
    `Then run \`tiebreak compare record ${pair} ORDER PICK\` for order 1 and for order 2, with the same --work.`;
  printWarnings(warnings);
  printResult({ pair, images, instructions });
}
