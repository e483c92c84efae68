import { isObject, type JsonObject } from "../contract/verdict.ts";
import type { Snapshot } from "./snapshot.ts";

const REVIEW_VERSION = 1;

/** Whether the judge has set `final`. Tiebreak's first change makes the verdict a draft, so `review` remembers it. */
export function judgeFinished(verdict: JsonObject | null): boolean {
  const review = isObject(verdict?.review) ? verdict.review : {};
  return review.judge_finished === true || (verdict?.status === "final" && !review.signoff);
}

/** The `review` key of verdict.json: what people did, as matches.jsonl and review.jsonl have it. */
export function reviewKey({ batch, stored, locations, signoff }: Snapshot): JsonObject {
  const fileOf = (sha256: string): string => locations.fileOf({ sha256, file: sha256 });
  const record = signoff && {
    result: signoff.result,
    by: signoff.by,
    at: signoff.at,
    subject: signoff.subject,
    chosen: signoff.chosen.map((image) => locations.fileOf(image)),
    open: signoff.open,
  };
  return {
    version: REVIEW_VERSION,
    judge_finished: judgeFinished(stored),
    rulings: [...batch.ledger.reviewed].filter((pair) => pair.ruling).length,
    accepted_cycles: [...batch.journal.acceptedCycles.values()].map(({ images }) => images.map(fileOf)),
    // A caller that checks only `signoff.result` must not take a stale sign-off for approval.
    signoff: signoff?.stale ? null : record,
    stale_signoff: signoff?.stale ? record : null,
  };
}
