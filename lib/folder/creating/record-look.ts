import { TiebreakError } from "../../contract/error.ts";
import { newMatchRow, winnerOfPick, type RowDetails } from "../../contract/new-rows.ts";
import { resolveLooks, type Resolved } from "../../ranking/outcome.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Batch } from "../batch/batch.ts";

/** A look as a judge gives it, not yet checked. */
export interface GivenLook extends Pick<RowDetails, "confidence" | "criteria" | "judge"> {
  pair: string;
  order: string;
  pick: string;
}

export function unknownPair(id: string): TiebreakError {
  return new TiebreakError("not-found", "unknown-pair", `unknown pair ${id} (run compare prepare first)`);
}

function pairIn(batch: Batch, id: string): Pair {
  const pair = batch.ledger.pairs.get(id);
  if (!pair) throw unknownPair(id);
  return pair;
}

/** Appends a judge's look, and says what the judge's looks now make of the pair. */
export function recordLook(batch: Batch, { pair: id, order, pick, ...details }: GivenLook): Promise<Resolved> {
  return batch.write(async (writer) => {
    const pair = pairIn(batch, id);
    if ((order !== "1" && order !== "2") || (pick !== "1" && pick !== "2" && pick !== "tie")) {
      throw new TiebreakError("invalid", "invalid-look", "ORDER is 1 or 2, PICK is 1, 2 or tie");
    }
    await writer.appendMatches([newMatchRow(pair, order, winnerOfPick(pair, order, pick), details)]);
    // Looked up again, since reading back may have rebuilt the ledger.
    return resolveLooks(pairIn(batch, id).looks);
  });
}
