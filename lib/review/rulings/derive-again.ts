import { errorMessage } from "../../contract/error.ts";
import type { Context } from "../context.ts";
import { writeRulings } from "./write-rulings.ts";

/** Writes what is dirty in each batch, and gives the ids of those that cannot take it yet. Their marks are kept. */
export async function deriveAgain(context: Context, batchIds: Iterable<string>): Promise<string[]> {
  const waiting: string[] = [];
  for (const id of new Set(batchIds)) {
    try {
      const batch = await context.batches.open(id);
      await writeRulings(context, batch);
      if (batch.journal.signoff) waiting.push(id);
    } catch (error) {
      console.warn(`The rulings of batch ${id} do not yet follow its votes: ${errorMessage(error)}`);
      waiting.push(id);
    }
  }
  return waiting;
}
