import type { Actor } from "../accounts/actor.ts";
import type { BatchListing } from "./batch-summary.ts";
import type { Context } from "./context.ts";

/** The batches that someone may see, oldest first. */
export async function visibleBatches({ batches }: Context, actor: Actor): Promise<BatchListing[]> {
  return actor.role === "lead" ? batches.list() : [];
}
