import { SERVER } from "../../accounts/actor.ts";
import { errorCode, errorMessage } from "../../contract/error.ts";
import { lastDecisionAt } from "../../folder/batch/last-decision.ts";
import { coalesced } from "../../folder/coalesced.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import { lastSendBack } from "../../folder/snapshot/round.ts";
import { settlementIn } from "../../standing/settlement.ts";
import { shortlistOf } from "../../standing/shortlist.ts";
import { standingOf } from "../../standing/standing.ts";
import type { Change } from "../changes.ts";
import type { Context } from "../context.ts";
import { whyUnshowable } from "../evidence/candidates.ts";
import { currentPlan } from "../goal/goal-progress.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";
import { closeBatch, withFreshCase, type Closing } from "./close-batch.ts";
import type { Case } from "./gate.ts";
import { AUTO_ACCEPT } from "./signoff-settings.ts";

/** Long enough to undo a vote, or to add the image that replaces a retired one. */
const QUIET_MS = 60_000;

/** Null unless the batch may be accepted with nobody looking. One that a lead accepted or rejected stays a lead's. */
async function acceptance(context: Context, { batch, snapshot }: Case): Promise<Closing | null> {
  const { journal, stored } = snapshot;
  if ((journal.history.length > 0 && !lastSendBack(journal)) || !judgeFinished(stored)) return null;
  const plan = await currentPlan(context, batch);
  if (standingOf(snapshot, plan).stage !== "ready" || plan.met !== "certain") return null;
  if (!(await context.settings.read(AUTO_ACCEPT, batch))) return null;
  const chosen = shortlistOf(snapshot, plan.goal).sure;
  for (const { sha256 } of chosen) if (await whyUnshowable(context, batch, sha256)) return null;
  return { by: SERVER.name, result: "accepted", automatic: true, chosen, settlement: settlementIn(batch, plan) };
}

/** Accepts the batches for which a lead has switched that on, one at a time, once people have left them alone. */
export class AutoAccept {
  /** The batches that were ready when they were last listed, by id. */
  readonly #ready = new Map<string, BatchListing>();
  /** Those of them to look at next. */
  readonly #due = new Set<string>();
  /** Runs for as long as a batch has not been left alone for long enough. */
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #isClosed = false;

  constructor(
    private readonly context: Context,
    private readonly quietMs: number = QUIET_MS,
  ) {}

  consider(listing: BatchListing): void {
    if (listing.stage === "ready" && listing.judgeFinished && !listing.readOnly) this.#ready.set(listing.id, listing);
    else this.#ready.delete(listing.id);
    this.#lookAt(listing.id);
  }

  /** Starts the wait again at whatever a person does, since a vote need not change the folder. */
  follow({ actor, batchId, events }: Change): void {
    const isWork = events.some(({ type }) => type !== "setting.changed");
    if (batchId !== null && actor.id !== SERVER.id && isWork) this.#wait(batchId, this.quietMs);
  }

  /** Resolves once every listing heard of so far has been dealt with, or set to wait. */
  readonly idle = coalesced(() => this.#work().catch((error) => console.warn(errorMessage(error))));

  /** Finishes the sign-off that is under way. */
  close(): Promise<void> {
    this.#isClosed = true;
    for (const timer of this.#timers.values()) clearTimeout(timer);
    return this.idle();
  }

  #lookAt(id: string): void {
    if (this.#isClosed || !this.#ready.has(id) || this.#timers.has(id)) return;
    this.#due.add(id);
    void this.idle();
  }

  #wait(id: string, milliseconds: number): void {
    if (this.#isClosed || milliseconds <= 0) return;
    clearTimeout(this.#timers.get(id));
    const end = (): void => {
      this.#timers.delete(id);
      this.#lookAt(id);
    };
    this.#timers.set(id, setTimeout(end, milliseconds).unref());
  }

  /** The folder also tells of what was done before a restart, or on another server. */
  #mustWait(batch: ServedBatch): boolean {
    const quietFor = Date.now() - (lastDecisionAt(batch) ?? -Infinity);
    if (!this.#timers.has(batch.id)) this.#wait(batch.id, this.quietMs - Math.max(0, quietFor));
    return this.#timers.has(batch.id);
  }

  async #acceptIfDue(batch: ServedBatch): Promise<void> {
    const { context } = this;
    if (!(await acceptance(context, { batch, snapshot: await batch.snapshot() })) || this.#mustWait(batch)) return;
    // Decided again under the lock, where another server's votes and sign-off can be seen.
    await withFreshCase(context, SERVER, batch, async (where, writer) => {
      const closing = await acceptance(context, where);
      if (closing && !this.#mustWait(batch)) await closeBatch(where, writer, closing);
    });
  }

  async #work(): Promise<void> {
    const listings = [...this.#due].flatMap((id) => this.#ready.get(id) ?? []);
    this.#due.clear();
    if (this.#isClosed || listings.length === 0) return;
    const isOn = await this.context.settings.load(AUTO_ACCEPT);
    for (const { id, name } of listings.filter(isOn.of)) {
      if (this.#isClosed) return;
      try {
        await this.#acceptIfDue(await this.context.batches.open(id));
      } catch (error) {
        // After these the batch has changed or gone, and its next listing, if any, brings it here again.
        if (["judge-appending", "signoff-refused", "unknown-batch"].includes(errorCode(error) ?? "")) continue;
        console.warn(`Could not accept ${name} automatically: ${errorMessage(error)}`);
      }
    }
  }
}
