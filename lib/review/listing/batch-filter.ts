import { folded } from "../../contract/wording/folded.ts";
import { STAGES, type Stage } from "../../standing/stage.ts";
import type { BatchListing } from "../listing-entry.ts";

type State = BatchListing["state"];

export interface BatchFilter {
  state?: State[];
  stage?: Stage[];
  path?: string;
  /** Days, as in `2026-12-01`; both count. */
  from?: string;
  to?: string;
  order?: "oldest" | "newest";
  offset?: number;
  limit?: number;
}

interface BatchPage {
  batches: BatchListing[];
  total: number;
  counts: Record<State, number>;
  stages: Record<Stage, number>;
}

/** One page of listings, which come oldest first. The counts heed the path and the dates, but no state or stage. */
export function filterBatches(listings: readonly BatchListing[], filter: BatchFilter): BatchPage {
  const { state, stage, from, to, order, offset = 0, limit = Infinity } = filter;
  const part = folded(filter.path?.trim() ?? "");
  const found = listings.filter(({ name, created }) => {
    const day = created.slice(0, "0000-00-00".length);
    return (!from || day >= from) && (!to || (day !== "" && day <= to)) && (!part || folded(name).includes(part));
  });
  const counts = { open: 0, ready: 0, "signed-off": 0, stale: 0, broken: 0 };
  const stages = Object.fromEntries(STAGES.map((name) => [name, 0])) as BatchPage["stages"];
  for (const listing of found) {
    counts[listing.state]++;
    stages[listing.stage]++;
  }
  const matching = found.filter(
    (listing) => (!state || state.includes(listing.state)) && (!stage || stage.includes(listing.stage)),
  );
  if (order === "newest") matching.reverse();
  return { batches: matching.slice(offset, offset + limit), total: matching.length, counts, stages };
}
