import { folderPath, isUnder } from "../../contract/batch-name.ts";
import { TiebreakError } from "../../contract/error.ts";
import { inNameOrder } from "../../contract/wording/name-order.ts";
import type { StudyBatch } from "../../leaderboard/tally.ts";
import { TOO_LARGE, type LeftOut } from "../../standing/study-tally.ts";
import type { Context } from "../context.ts";
import type { BatchListing } from "../listing-entry.ts";

export type ListedBatch = StudyBatch & Pick<BatchListing, "id" | "brief" | "readOnly">;

export interface ServedStudy {
  folder: string;
  /** By name. */
  batches: ListedBatch[];
  leftOut: LeftOut[];
}

/** From the tallies that are stored with the listings, so it opens no batch. Archived batches are no part of it. */
export function studyIn({ batches }: Context, listings: readonly BatchListing[], folder: string): ServedStudy {
  const study: ServedStudy = { folder, batches: [], leftOut: [] };
  const under = listings.filter(({ name, stage }) => stage !== "archived" && isUnder(folder, name));
  for (const { id, name, brief, readOnly, error } of under.sort((x, y) => inNameOrder(x.name, y.name))) {
    const tally = batches.studyTallyOf(id);
    if (tally) study.batches.push({ id, name, brief, readOnly, ...tally });
    else study.leftOut.push({ name, error: error ?? TOO_LARGE });
  }
  return study;
}

/** The empty name is that of everything that is served. */
export async function openStudy(context: Context, typed = ""): Promise<ServedStudy> {
  const [folder, listings] = [folderPath(typed), await context.batches.list()];
  if (folder !== "" && !listings.some(({ name }) => isUnder(folder, name)))
    throw new TiebreakError("not-found", "unknown-folder", `there is no batch under ${folder}`);
  return studyIn(context, listings, folder);
}
