import { newSinceSignoff } from "../../folder/batch/newcomers.ts";
import { candidatesSince, lastSendBack, viewRequest, type RequestView } from "../../folder/snapshot/round.ts";
import { viewCandidate, type CandidateView } from "../evidence/candidates.ts";
import { viewLoose, type LooseImage } from "../evidence/roster.ts";
import { imageUrl } from "../urls.ts";
import type { Case } from "./gate.ts";

/** What a round remembers of the one before. */
export interface RoundView {
  /** Null unless the last sign-off sent the batch back. */
  sentBack: {
    round: number;
    by: string;
    at: string;
    request: RequestView | null;
    /** As they stand now. One that was retired since has no rank. */
    leaders: CandidateView[];
    newImages: number;
  } | null;
  /** The files that have come since the last sign-off, and are no part of the batch yet. */
  newFiles: LooseImage[];
}

export async function viewRound({ batch, snapshot }: Case): Promise<RoundView> {
  const newFiles = viewLoose(batch, await newSinceSignoff(batch));
  const signoff = lastSendBack(snapshot.journal);
  if (!signoff) return { sentBack: null, newFiles };
  const { candidates, locations } = snapshot;
  const fresh = new Set(candidatesSince(signoff, candidates.values()));
  // Release 0.1 did not record the leaders, for which the best of the earlier images then stands.
  const led = signoff.leaders ?? [...candidates.values()].filter((candidate) => !fresh.has(candidate)).slice(0, 1);
  const leaders = led.map((image): CandidateView => {
    const { sha256 } = image;
    const candidate = candidates.get(sha256);
    if (candidate) return viewCandidate(batch.id, candidate);
    const retired = { letter: null, rank: null, verdict: null, missing: !locations.found.has(sha256) };
    return { ...retired, sha256, file: locations.fileOf(image), image: imageUrl(batch.id, sha256) };
  });
  const { round, by, at } = signoff;
  const request = viewRequest(signoff, locations);
  return { sentBack: { round, by, at, request, leaders, newImages: fresh.size }, newFiles };
}
