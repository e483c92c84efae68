import { SERVER } from "../../accounts/actor.ts";
import { errorCode, errorMessage } from "../../contract/error.ts";
import { coalesced } from "../../folder/coalesced.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import type { Context } from "../context.ts";
import { whyUnshowable } from "../evidence/candidates.ts";
import { settlementOf } from "../goal/goal-progress.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";
import { shortlistOf } from "./choice.ts";
import { closeBatch, withFreshCase, type Closing } from "./close-batch.ts";
import { choiceBlockers, folderBlockers, winnerBlockers, type Case } from "./gate.ts";
import { AUTO_ACCEPT } from "./signoff-settings.ts";

/** Null unless the batch may be accepted with nobody looking. One that was ever signed off is a lead's from then on. */
async function acceptance(context: Context, where: Case): Promise<Closing | null> {
  const { batch, snapshot } = where;
  if (batch.journal.history.length > 0 || !judgeFinished(snapshot.stored)) return null;
  const settlement = await settlementOf(context, batch);
  if (settlement.met !== "certain" || !(await context.settings.read(AUTO_ACCEPT, batch))) return null;
  const shortlist = shortlistOf(snapshot, settlement.goal);
  const blockers = [
    ...folderBlockers(where),
    ...choiceBlockers(where, shortlist, null),
    ...winnerBlockers(where, shortlist.sure),
  ];
  if (blockers.length > 0) return null;
  for (const { sha256 } of shortlist.sure) if (await whyUnshowable(context, batch, sha256)) return null;
  return { by: SERVER.name, result: "accepted", automatic: true, chosen: shortlist.sure, settlement };
}

async function acceptIfDue(context: Context, batch: ServedBatch): Promise<void> {
  if (!(await acceptance(context, { batch, snapshot: await batch.snapshot() }))) return;
  // Decided again under the lock, where another server's sign-off can be seen.
  await withFreshCase(context, SERVER, batch, async (where, writer) => {
    const closing = await acceptance(context, where);
    if (closing) await closeBatch(where, writer, closing);
  });
}

/** Accepts the batches for which a lead has switched that on, one at a time, as their listings come. */
export class AutoAccept {
  readonly #waiting = new Map<string, BatchListing>();
  #isClosed = false;

  constructor(private readonly context: Context) {}

  consider(listing: BatchListing): void {
    if (this.#isClosed || listing.state !== "ready" || !listing.judgeFinished || listing.readOnly) return;
    this.#waiting.set(listing.id, listing);
    void this.idle();
  }

  /** Resolves once every listing heard of so far has been dealt with. */
  readonly idle = coalesced(() => this.#work().catch((error) => console.warn(errorMessage(error))));

  /** Finishes the sign-off that is under way. */
  close(): Promise<void> {
    this.#isClosed = true;
    this.#waiting.clear();
    return this.idle();
  }

  async #work(): Promise<void> {
    const listings = [...this.#waiting.values()];
    this.#waiting.clear();
    if (listings.length === 0) return;
    const isOn = await this.context.settings.load(AUTO_ACCEPT);
    for (const { id, name } of listings.filter(isOn.of)) {
      if (this.#isClosed) return;
      try {
        await acceptIfDue(this.context, await this.context.batches.open(id));
      } catch (error) {
        // After these two the batch has changed, and its next listing brings it here again.
        if (["judge-appending", "signoff-refused"].includes(errorCode(error) ?? "")) continue;
        console.warn(`Could not accept ${name} automatically: ${errorMessage(error)}`);
      }
    }
  }
}
