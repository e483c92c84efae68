import { count } from "../contract/wording/count.ts";
import { leaderboard } from "../leaderboard/leaderboard.ts";
import type { Grouping } from "../leaderboard/selection.ts";
import { biasSentences, basisSentence, narrowerSentence } from "../leaderboard/wording.ts";
import { readStudy } from "../standing/study-tally.ts";
import { printResult, printWarnings } from "./output.ts";

/** Reads the folders alone, and writes nothing. */
export async function printLeaderboard(dir: string, grouping: Grouping): Promise<void> {
  const { batches, leftOut } = await readStudy(dir);
  printWarnings(leftOut.map(({ name, error }) => `${name} is left out: ${error}`));
  const board = leaderboard(batches, grouping);
  const notes = [
    basisSentence(board),
    ...biasSentences(board.rows),
    ...(board.narrower ? [narrowerSentence(board.narrower)] : []),
    ...board.rows.flatMap(({ source, missing }) =>
      missing > 0 ? `${source} has no image for ${count(missing, "prompt")}.` : [],
    ),
  ];
  printResult({ ...board, notes, leftOut });
}
