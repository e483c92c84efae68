import type { RankReport } from "../../ranking/report.ts";
import { assessmentsOf, UNASSESSED, type Assessment } from "../projection/assessment.ts";
import type { Projection } from "../projection/project.ts";
import type { ProjectionSource } from "../projection/source.ts";

/** An image of the batch that is not retired. */
export interface Candidate {
  sha256: string;
  file: string;
  /** Its item's id. */
  letter: string | null;
  /** Null for an image that is in no pair. */
  rank: number | null;
  missing: boolean;
  fit: Assessment;
}

/** By hash: the ranked ones, best first, then the others. */
export function candidatesIn(
  { ranking }: RankReport,
  projection: Projection,
  { locations, images }: ProjectionSource,
): Map<string, Candidate> {
  const assessments = assessmentsOf(projection);
  const items = [...projection.letters.items].map(([sha256, { file }]) => ({ sha256, file }));
  const candidates = new Map<string, Candidate>();
  for (const image of [...ranking, ...items, ...images]) {
    const { sha256 } = image;
    if (candidates.has(sha256)) continue;
    candidates.set(sha256, {
      sha256,
      file: locations.fileOf(image),
      letter: projection.letters.of(sha256) ?? null,
      rank: candidates.size < ranking.length ? candidates.size + 1 : null,
      missing: !locations.found.has(sha256),
      fit: assessments.get(sha256) ?? UNASSESSED,
    });
  }
  return candidates;
}
