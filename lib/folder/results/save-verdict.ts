import { localTime } from "../../contract/time.ts";
import { formatVerdict } from "../../contract/verdict-text.ts";
import type { Batch } from "../batch/batch.ts";
import { isVerdictCurrent, updatedVerdict, updateVerdict } from "../batch/update-verdict.ts";
import { withRanking } from "../snapshot/current-verdict.ts";
import { Snapshot } from "../snapshot/snapshot.ts";

/** The text of verdict.json as it ought to be now: the file's own, if that is up to date. */
export function verdictText(batch: Batch, snapshot: Snapshot): string {
  return (
    (isVerdictCurrent(snapshot) && batch.verdictFile.text()) ||
    formatVerdict(updatedVerdict(batch.verdictFile, snapshot))
  );
}

/** Replaces verdict.json if it is out of date. Call it inside `batch.write`. */
export function writeVerdict(batch: Batch): Promise<void> {
  return updateVerdict(batch.verdictFile, () => batch.snapshot());
}

/**
 * Brings verdict.json up to date, and says whether it covers every row. The fit runs before the lock is taken, so that
 * votes need not wait for it; rows that came meanwhile need another call.
 */
export async function saveVerdict(batch: Batch): Promise<boolean> {
  const before = await batch.snapshot();
  await before.computeAhead("report", "verdict");
  if (isVerdictCurrent(before)) return before.ranked.games === batch.tournament.games;
  return batch.write(async () => {
    // An older fit would make a sign-off look stale, or put back a ranking that the judge has just replaced.
    const ranked = batch.journal.signoff || batch.ledger.summary ? await batch.ranked() : before.ranked;
    await updateVerdict(batch.verdictFile, async () => {
      const isSame =
        ranked.games === batch.tournament.games && ranked === before.ranked && before.stored === batch.verdict;
      return isSame ? before : new Snapshot(batch.revision, ranked, batch.images.locations, batch.verdict);
    });
    return ranked.games === batch.tournament.games;
  });
}

/** The contract's `rank --write`: only `ranking`, `abstained` and `updated` change. */
export function saveRanking(batch: Batch): Promise<void> {
  return batch.write(() =>
    batch.verdictFile.edit(async () => {
      const { stored, report } = await batch.snapshot();
      return { ...withRanking(batch.verdictFile.readForEditing() ?? stored, report), updated: localTime() };
    }),
  );
}
