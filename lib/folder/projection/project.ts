import type { EvidenceOf } from "../../contract/journal/evidence-entries.ts";
import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { amend, definedOnly, judgesOwn } from "./amend.ts";
import { withFit } from "./fit.ts";
import { withFixes } from "./fixes.ts";
import { withItems } from "./items.ts";
import { Letters } from "./letters.ts";
import { withLocatedReferences } from "./references.ts";
import type { ProjectionSource } from "./source.ts";

/** A verdict with review.jsonl laid over it. Projecting that verdict again changes nothing. */
export interface Projection {
  verdict: JsonObject;
  letters: Letters;
  /** For the `review` key: the rows of retired images, and whose the score is. */
  kept: { retired: JsonObject[]; score: unknown };
}

/** `score` and `score_anchors`, with their mark, which goes under `review` since they are no row of their own. */
function projectScore(
  stored: JsonObject,
  entry: EvidenceOf<"score"> | null,
  { locations }: ProjectionSource,
  letters: Letters,
): JsonObject {
  const reviewed = isObject(stored.review) ? stored.review.score : undefined;
  const own = judgesOwn({ score: stored.score, score_anchors: stored.score_anchors, reviewed });
  const id = entry && letters.of(entry.image);
  if (!id) return { ...own, reviewed: undefined };
  const anchors = entry.anchors.map((anchor) => ({ ...anchor, file: locations.fileOf(anchor) }));
  return amend(own, { score: entry.score, score_anchors: anchors }, { id, by: entry.by });
}

export function project(stored: JsonObject, source: ProjectionSource, isClosed: boolean): Projection {
  const { evidence } = source.journal;
  const { verdict: listed, retired } = withItems(stored, source);
  const letters = new Letters(listed, source.locations);
  const judged = withFixes(withFit(listed, evidence, letters, isClosed), evidence, letters);
  const { score, score_anchors, reviewed } = projectScore(stored, evidence.score, source, letters);
  const verdict = definedOnly({ ...withLocatedReferences(judged, source), score, score_anchors });
  return { verdict, letters, kept: { retired, score: reviewed ?? null } };
}
