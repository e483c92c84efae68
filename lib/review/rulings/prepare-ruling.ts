import { newPairRow } from "../../contract/new-rows.ts";
import type { Question } from "../../contract/question.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Writer } from "../../folder/records/writer.ts";
import type { Context } from "../context.ts";
import { recordDefaultGoal } from "../goal/set-goal.ts";
import type { ServedBatch } from "../served-batch.ts";

/** Under the name that pairs.jsonl has, since the last name given is the one that `rank` prints. */
function namedImage(batch: ServedBatch, sha256: string): ImageRef | undefined {
  return (
    batch.ledger.images.get(sha256) ??
    batch.journal.roster.get(sha256) ??
    batch.items.flatMap(({ file, sha256: hash }) => (hash === sha256 ? [{ file, sha256 }] : []))[0] ??
    batch.images.locations.found.get(sha256)
  );
}

/** Writes what the folder must hold before questions are ruled: the goal, and the row of each pair that never met. */
export async function prepareRulings(
  context: Context,
  batch: ServedBatch,
  writer: Writer,
  questions: readonly Question[],
): Promise<void> {
  await recordDefaultGoal(context, batch, writer);
  if (batch.ledger.summary) return;
  const rows = questions.flatMap(({ kind, images }) => {
    if (kind === "cycle" || batch.ledger.between(images[0]!, images[1]!)) return [];
    const [a, b] = images.map((sha256) => namedImage(batch, sha256));
    return a && b ? [newPairRow(a, b)] : [];
  });
  await writer.appendPairs(rows);
}
