import type { Actor } from "../../accounts/actor.ts";
import type { Stage } from "../../standing/stage.ts";
import type { Context } from "../context.ts";
import type { BatchListing } from "../listing-entry.ts";
import { outsideStudies } from "../study-goals.ts";
import { visibleBatches } from "./visible-batches.ts";

const LISTED = 100;
const FOR_A_LEAD: Stage[] = ["uncompared", "review", "decide", "ready", "stale"];

interface Waiting {
  count: number;
  batches: Pick<BatchListing, "id" | "name" | "round" | "stage" | "headline">[];
}

/** The batches whose next step this person can take. */
export async function waitingFor(context: Context, actor: Actor): Promise<Waiting> {
  const stages = actor.role === "lead" ? FOR_A_LEAD : actor.excluded ? [] : ["review"];
  const listings = await outsideStudies(context, await visibleBatches(context, actor, { partial: true }));
  const waiting = listings.filter(({ stage, readOnly }) => stages.includes(stage) && !readOnly);
  const batches = waiting
    .slice(-LISTED)
    .map(({ id, name, round, stage, headline }) => ({ id, name, round, stage, headline }));
  return { count: waiting.length, batches };
}
