import { spotCheckOf, type Question } from "../../contract/question.ts";
import { setupSchema } from "../../contract/setup.ts";
import { spotChecksDue } from "../../triage/spot-checks.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import type { Setting } from "../settings.ts";

/** The share of a batch's questions that are blind checks of pairs that the judge decided. */
export const SPOT_CHECKS: Setting<number> = { name: "spotChecks", schema: setupSchema.shape.spotChecks, initial: 0 };

/** The checks to deal before the batch's next question. */
export async function spotChecksOf(context: Context, batch: ServedBatch): Promise<Question[]> {
  const share = await context.settings.read(SPOT_CHECKS, batch);
  if (share === 0) return [];
  const due = spotChecksDue(batch.tournament, batch.ledger.reviewed, share, batch.id);
  return due.map(({ a, b }) => spotCheckOf([a.sha256, b.sha256]));
}
