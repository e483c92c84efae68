import { TiebreakError } from "../../contract/error.ts";
import type { UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import type { RenditionSize } from "../../contract/renditions.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf } from "../../folder/batch/newcomers.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { renderImage, type Picture } from "../served-image.ts";
import { imageUrl, looseImageUrl } from "../urls.ts";
import { requireCandidate, viewCandidate, type CandidateView } from "./candidates.ts";

export type LooseImage = ImageRef & { image: string };

interface Roster {
  images: CandidateView[];
  /** `image` is null where the file is gone. */
  retired: (ImageRef & { image: string | null; by: string; at: string })[];
  newcomers: LooseImage[];
}

function noSuchFile(): TiebreakError {
  return new TiebreakError("not-found", "unknown-image", "no file in the batch's folder has this hash");
}

export function viewLoose({ id }: ServedBatch, images: readonly ImageRef[]): LooseImage[] {
  return images.map(({ file, sha256 }) => ({ file, sha256, image: looseImageUrl(id, sha256) }));
}

export async function showLoose(context: Context, batch: Batch, sha256: string, size: RenditionSize): Promise<Picture> {
  const image =
    (await newcomersOf(batch)).find((other) => other.sha256 === sha256) ?? (await batch.images.find(sha256));
  if (!image) throw noSuchFile();
  return renderImage(context, image, size);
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
    newcomers: viewLoose(batch, await newcomersOf(batch)),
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
  if (!image) throw noSuchFile();
  return { type: "image-joined", file: image.file, sha256 };
}
