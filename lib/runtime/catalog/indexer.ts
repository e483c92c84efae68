import { COMMAND_LINE } from "../../accounts/actor.ts";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { isVerdictCurrent } from "../../folder/batch/update-verdict.ts";
import { isWritable } from "../../folder/disk/work-files.ts";
import { imageFingerprint, workFingerprint } from "../../folder/search/fingerprint.ts";
import type { Context } from "../../review/context.ts";
import type { BatchListing } from "../../review/listing-entry.ts";
import { unreadableListing, listingOf } from "../../review/listing/batch-listing.ts";
import type { ServedBatch } from "../../review/served-batch.ts";
import { followReopening, openRoundIfDue } from "../../review/signoff/reopen.ts";
import type { Events } from "../events.ts";
import type { VerdictKeeper } from "../verdict-keeper.ts";
import { OUTDATED, type BatchIndex, type Indexed } from "./batch-index.ts";
import type { OpenBatches } from "./open-batches.ts";
import type { Place } from "./places.ts";

/** Makes a batch's listing, and acts on whatever has changed since the last one. */
export class Indexer {
  /** Each batch's `version` when pages last heard of it. */
  readonly #announced = new WeakMap<ServedBatch, string>();

  constructor(
    private readonly host: Context & { events: Events },
    private readonly open: OpenBatches,
    private readonly index: BatchIndex,
    private readonly keeper: VerdictKeeper,
  ) {}

  /** Pages are hearing of the batch as it now is, and need not fetch it all again when its listing follows. */
  announced(batch: ServedBatch): void {
    this.#announced.set(batch, batch.version);
  }

  /** Never fails: a batch that cannot be read is listed as broken. */
  async read(place: Place, before: Indexed | undefined): Promise<Indexed> {
    let work = workFingerprint(place.workDir);
    let batch: ServedBatch | undefined;
    let listing: BatchListing;
    let judgeTallies: Indexed["judgeTallies"] = null;
    let studyTally: Indexed["studyTally"] = null;
    try {
      batch = await this.open.get(place, { inPassing: true });
      if (isWritable(place.workDir) && !(await this.#catchUp(batch, before))) work = OUTDATED.work;
      judgeTallies = batch.judgeTallies.of(batch);
      listing = await listingOf(this.host, batch);
      studyTally = await batch.studyTallies.of(batch);
      if (work !== before?.fingerprint.work || listing.state !== before.listing.state) await this.#mend(batch, before);
    } catch (error) {
      listing = unreadableListing(place, error);
      // A fault that is not the folder's own, such as a lost database, is tried again at the next sweep.
      if (!isTiebreakError(error)) work = OUTDATED.work;
    }
    const images = batch
      ? await batch.images.fingerprint(place.workDir)
      : { files: [], images: await imageFingerprint(place.workDir, []) };
    const indexed = { listing, judgeTallies, studyTally, fingerprint: { work, ...images } };
    if (JSON.stringify(indexed) === JSON.stringify(before)) return indexed;

    this.host.events.emit(place.id, batch && this.#wasAnnounced(batch, before, indexed));
    // Stored as outdated until verdict.json has caught up, so that a crash in between is mended at the next start.
    const stored = batch && this.keeper.isBusy(batch) ? { ...indexed, fingerprint: OUTDATED } : indexed;
    await this.index.save(stored, batch?.images.hashes).catch((error) => console.warn(errorMessage(error)));
    return indexed;
  }

  #wasAnnounced(batch: ServedBatch, before: Indexed | undefined, now: Indexed): boolean {
    return (
      this.#announced.get(batch) === batch.version &&
      now.fingerprint.images === before?.fingerprint.images &&
      now.listing.error === before.listing.error
    );
  }

  /** Does what follows from changes by other programs. False if it is worth trying again; the batch reads rightly even so. */
  async #catchUp(batch: ServedBatch, before: Indexed | undefined): Promise<boolean> {
    try {
      if (batch.needsRepair) await batch.write(async () => undefined);
      const last = batch.journal.history.at(-1);
      if (before?.listing.signoff && last?.type === "reopen" && last.by === COMMAND_LINE)
        await followReopening(this.host, batch);
      await openRoundIfDue(this.host, batch);
      return true;
    } catch (error) {
      console.warn(`Could not bring ${batch.name} up to date: ${errorMessage(error)}`);
      return isTiebreakError(error) && error.kind !== "unavailable";
    }
  }

  /** Puts people's decisions back into a verdict.json that lacks them. A batch seen for the first time is left alone. */
  async #mend(batch: ServedBatch, before: Indexed | undefined): Promise<void> {
    if (!batch.reviewed || this.keeper.isBusy(batch)) return;
    if (!before && (await this.host.db.task.count({ where: { batchId: batch.id } })) === 0) return;
    if (!isVerdictCurrent(await batch.snapshot())) this.keeper.schedule(batch);
  }
}
