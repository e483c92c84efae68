import { count } from "../../contract/wording/count.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";

/** What the list says of a batch's lost rulings. While there are any, an unsigned batch waits for a lead. */
export function lostRulingsEntry({
  copy,
  journal,
  records,
}: ServedBatch): Pick<BatchListing, "lostRulings"> & Partial<BatchListing> {
  const lostRulings = copy.lost.count;
  if (lostRulings === 0 || journal.signoff || records.isArchived) return { lostRulings };
  return {
    lostRulings,
    state: "open",
    stage: "decide",
    headline: `The folder has lost ${count(lostRulings, "ruling")}, so a lead must decide.`,
    next: { action: "repair", label: "See what was lost" },
  };
}
