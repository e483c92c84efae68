import { TiebreakError } from "../contract/error.ts";
import type { ServedBatch } from "./context.ts";

/** For a view of the single games. From a verdict alone it would say that images never met, or that there is no cycle. */
export function withGames(batch: ServedBatch): ServedBatch {
  if (!batch.ledger.summary) return batch;
  throw new TiebreakError(
    "conflict",
    "verdict-only",
    "This needs the judge’s single games, and only its verdict came.",
  );
}
