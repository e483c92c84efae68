import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { caveatOf } from "../../ranking/summary.ts";
import { definedOnly } from "../projection/amend.ts";
import type { Projection } from "../projection/project.ts";
import type { ProjectionSource } from "../projection/source.ts";
import { viewRequest } from "./round.ts";
import type { VerdictSource } from "./verdict-source.ts";

const REVIEW_VERSION = 1;

/** Whether the judge has set `final`. Tiebreak's first change makes the verdict a draft, so `review` remembers it. */
export function judgeFinished(verdict: JsonObject | null): boolean {
  const review = isObject(verdict?.review) ? verdict.review : {};
  return review.judge_finished === true || (verdict?.status === "final" && !review.signoff);
}

function signoffRecord({ signoff, locations }: VerdictSource): JsonObject | null {
  if (!signoff) return null;
  const { result, by, at, subject, open, automatic, round, reason, goal, met } = signoff;
  const chosen = signoff.chosen.map((image) => locations.fileOf(image));
  const request = signoff.request && viewRequest(signoff, locations);
  return definedOnly({ result, by, at, subject, chosen, reason, request, automatic, round, goal, met, open });
}

/** Findings and ratings of the images that count, each under its item's id. */
export function evidenceRecords({ journal }: ProjectionSource, { letters }: Projection): JsonObject {
  const { findings, images } = journal.evidence;
  const counts = ({ image }: { image: string }): boolean => letters.items.has(image);
  return {
    findings: [...findings.values()].filter(counts).map(({ image, severity, evidence, repair, verify, ...rest }) => {
      return { id: letters.of(image), severity, class: rest.class, evidence, repair, verify, by: rest.author.name };
    }),
    ratings: [...images.values()]
      .flatMap(({ ratings }) => [...ratings.values()].filter(counts))
      .map(({ image, criterion, rating, evidence, by }) => ({
        id: letters.of(image),
        criterion,
        rating,
        evidence,
        by,
      })),
  };
}

/** The `review` key of verdict.json: what people did, as matches.jsonl and review.jsonl have it. */
export function reviewKey(source: VerdictSource, projection: Projection): JsonObject {
  const { revision, journal, stored, locations, signoff } = source;
  const fileOf = (sha256: string): string => locations.fileOf({ sha256, file: sha256 });
  return {
    version: REVIEW_VERSION,
    judge_finished: judgeFinished(stored),
    round: journal.round,
    rulings: revision.rulings,
    accepted_cycles: [...journal.acceptedCycles.values()].map(({ images }) => images.map(fileOf)),
    ...(revision.summary && { caveat: caveatOf(revision.summary) }),
    ...evidenceRecords(source, projection),
    ...projection.kept,
    // A caller that checks only `signoff.result` must not take a stale sign-off for approval.
    signoff: signoff?.stale ? null : signoffRecord(source),
    stale_signoff: signoff?.stale ? signoffRecord(source) : null,
  };
}
