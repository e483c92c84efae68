import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { setupSchema, type Setup } from "../../contract/setup.ts";
import { blindStanding } from "../../standing/stage.ts";
import type { Context } from "../context.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { Setting } from "../settings.ts";
import { brokenListing } from "./batch-listing.ts";

type Reviewers = Setup["reviewers"];

/** The ids of the people to whom a batch is given. Leads need not be among them. */
export const REVIEWERS: Setting<Reviewers> = { name: "reviewers", schema: setupSchema.shape.reviewers, initial: [] };

/** What a reviewer is told in place of the cause, which may quote a file. */
export const UNREADABLE_BATCH = "this batch cannot be read; a lead can see why";

function isAmong(reviewers: Reviewers, id: string): boolean {
  return reviewers === "everyone" || reviewers.includes(id);
}

/** Only what is named here reaches a reviewer, so nothing that a listing gains later can give a result away. */
function blind(listing: BatchListing): BatchListing {
  const { id, name, work, status, state, open, openPairs, openCycles, settled, kind, brief, created } = listing;
  const { images, round, judgeFinished, judgeAtWork, readOnly, signoff, error } = listing;
  return {
    ...brokenListing({ id, name, workDir: work }, ""),
    ...{ status, state, open, openPairs, openCycles, settled, kind, brief, created, images, readOnly },
    ...{ round, judgeFinished, judgeAtWork, received: false },
    ...blindStanding(listing),
    signoff: signoff && {
      result: signoff.result,
      by: signoff.by,
      at: signoff.at,
      stale: signoff.stale,
      subject: "",
      chosen: [],
    },
    error: error && UNREADABLE_BATCH,
  };
}

export function listingFor(actor: Actor, listing: BatchListing): BatchListing {
  return actor.role === "lead" ? listing : blind(listing);
}

/** The batches that someone may see, oldest first. */
export async function visibleBatches(
  context: Context,
  actor: Actor,
  options?: { partial?: boolean },
): Promise<BatchListing[]> {
  const listings = await context.batches.list(options);
  if (actor.role === "lead") return listings;
  const reviewers = await context.settings.load(REVIEWERS);
  return listings
    .filter((listing) => listing.stage !== "archived" && isAmong(reviewers.of(listing), actor.id))
    .map(blind);
}

/** A batch that was not given to a reviewer does not exist, as far as they can tell. */
export async function assertGiven(context: Context, actor: Actor, id: string): Promise<void> {
  if (actor.role === "lead") return;
  const name = await context.batches.nameOf(id);
  if (name === null || !isAmong(await context.settings.read(REVIEWERS, { id, name }), actor.id)) {
    throw new TiebreakError("not-found", "unknown-batch", `no batch ${id} is given to you`);
  }
}
