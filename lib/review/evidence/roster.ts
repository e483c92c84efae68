import { TiebreakError } from "../../contract/error.ts";
import type { UnsignedEntry } from "../../contract/journal-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf } from "../../folder/batch/newcomers.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";
import { requireCandidate, viewCandidate, type CandidateView } from "./candidates.ts";

export interface Roster {
  images: CandidateView[];
  /** `image` is null where the file is gone. */
  retired: (ImageRef & { image: string | null; by: string; at: string })[];
  newcomers: ImageRef[];
}

/** The images that count, those that were retired, and those in the folder that could join. */
export async function viewRoster(batch: ServedBatch): Promise<Roster> {
  const snapshot = await batch.snapshot();
  const { locations } = snapshot;
  const retired = [...batch.journal.roster.values()].filter(({ type }) => type === "image-retired");
  return {
    images: [...snapshot.candidates.values()].map((candidate) => viewCandidate(batch.id, candidate)),
    retired: retired.map(({ file, sha256, by, at }) => {
      const image = locations.found.has(sha256) ? imageUrl(batch.id, sha256) : null;
      return { file: locations.fileOf({ file, sha256 }), sha256, image, by, at };
    }),
    newcomers: await newcomersOf(batch),
  };
}

export function retirementEntry(snapshot: Snapshot, sha256: string): UnsignedEntry {
  return { type: "image-retired", file: requireCandidate(snapshot, sha256).file, sha256 };
}

/** For a newcomer, or a retired image whose file is still there. */
export async function joiningEntry(batch: Batch, sha256: string): Promise<UnsignedEntry> {
  const snapshot = await batch.snapshot();
  const image =
    snapshot.locations.found.get(sha256) ?? (await newcomersOf(batch)).find((other) => other.sha256 === sha256);
  if (!image) throw new TiebreakError("not-found", "unknown-image", "no file in the batch's folder has this hash");
  return { type: "image-joined", file: image.file, sha256 };
}
