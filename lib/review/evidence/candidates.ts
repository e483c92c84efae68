import { isTiebreakError, TiebreakError } from "../../contract/error.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { requireImage } from "../served-image.ts";
import { imageUrl } from "../urls.ts";

export interface CandidateView extends Omit<Candidate, "fit"> {
  image: string;
  verdict: string | null;
}

export function viewCandidate(batchId: string, { fit, ...candidate }: Candidate): CandidateView {
  return { ...candidate, image: imageUrl(batchId, candidate.sha256), verdict: fit.verdict };
}

export function requireCandidate(snapshot: Snapshot, sha256: string): Candidate {
  const candidate = snapshot.candidates.get(sha256);
  if (!candidate)
    throw new TiebreakError("not-found", "unknown-image", "this batch has no such image, or it is retired");
  return candidate;
}

/** Finds the images that a request names by file, in either Unicode form. */
export function candidatesNamed(snapshot: Snapshot, files: readonly string[]): Candidate[] {
  const candidates = [...snapshot.candidates.values()];
  // A replaced image and the one that replaced it share a name, which then means the one that is there.
  const present = [...candidates.filter(({ missing }) => missing), ...candidates.filter(({ missing }) => !missing)];
  const byName = new Map([
    ...present.map((candidate) => [candidate.file.normalize(), candidate] as const),
    ...present.map((candidate) => [candidate.file, candidate] as const),
  ]);
  return files.map((file) => {
    const candidate = byName.get(file) ?? byName.get(file.normalize());
    if (!candidate) throw new TiebreakError("invalid", "unknown-image", `this batch has no image ${file}`);
    return candidate;
  });
}

/** Why an image cannot be shown, or null if it can. The words name no file, since a reviewer may read them. */
export async function whyUnshowable(
  { renditions }: Context,
  batch: ServedBatch,
  sha256: string,
): Promise<string | null> {
  try {
    await renditions.get(await requireImage(batch, sha256), "view");
    return null;
  } catch (error) {
    if (isTiebreakError(error)) return error.message;
    throw error;
  }
}
