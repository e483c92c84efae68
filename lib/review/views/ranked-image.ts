import type { ImageRef } from "../../contract/rows.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";

/** An image as the lead's views name it. */
export interface RankedImage extends ImageRef {
  image: string;
  /** Null for an image that is retired, or in no pair. */
  rank: number | null;
  missing: boolean;
}

export function rankedImage(batch: ServedBatch, { ranks, locations }: Snapshot, sha256: string): RankedImage {
  return {
    sha256,
    file: locations.fileOf(batch.ledger.images.get(sha256) ?? { sha256, file: sha256 }),
    image: imageUrl(batch.id, sha256),
    rank: ranks.get(sha256) ?? null,
    missing: !locations.found.has(sha256),
  };
}

/** By the image's number in the tournament. */
export function rankedImageAt(batch: ServedBatch, snapshot: Snapshot, image: number): RankedImage {
  return rankedImage(batch, snapshot, snapshot.ranked.images[image]!.sha256);
}
