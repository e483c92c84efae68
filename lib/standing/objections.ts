import { isSerious } from "../contract/faults.ts";
import type { Candidate } from "../folder/snapshot/candidates.ts";
import { candidatesSince, lastSendBack } from "../folder/snapshot/round.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import type { Ledger } from "../ranking/ledger.ts";
import type { Shortlist } from "./shortlist.ts";

export type ObjectionCode =
  | "image-missing"
  | "invalid"
  | "open"
  | "not-compared"
  | "dead-heat"
  | "no-images"
  | "finding"
  | "does-not-fit"
  | "unknown-check"
  | "both-bad"
  | "failed-check"
  | "needs-fixes"
  | "not-new";

/** One reason why a batch is not simply accepted. The message may name a file, so it is for leads. */
export interface Objection {
  code: ObjectionCode;
  message: string;
  /** The hash of the image that it is about. */
  image?: string;
}

function about({ sha256, file }: Candidate, code: ObjectionCode, message: string): Objection {
  return { code, message: `${file} ${message}`, image: sha256 };
}

export function bothBadIn({ reviewed }: Ledger): Set<string> {
  return new Set([...reviewed].flatMap(({ a, b, ruling }) => (ruling?.review.both_bad ? [a.sha256, b.sha256] : [])));
}

/** What stands in the way of any result, since each makes the verdict final. */
export function folderObjections({ problems, missing }: Snapshot): Objection[] {
  return [
    ...[...new Set(problems)].map((message): Objection => ({ code: "invalid", message })),
    ...missing.map((message): Objection => ({ code: "image-missing", message })),
  ];
}

/** Why the ranking does not choose by itself. */
export function choiceObjections({ sure, tied }: Shortlist): Objection[] {
  if (tied.length > 0)
    return [{ code: "dead-heat", message: `${tied.length} images are level, so the lead must choose` }];
  return sure.length > 0 ? [] : [{ code: "no-images", message: "there is no image to choose" }];
}

/** What people or the judge hold against these images, and a sign-off refuses. */
export function winnerObjections(
  { journal }: Snapshot,
  bothBad: ReadonlySet<string>,
  winners: readonly Candidate[],
): Objection[] {
  const serious = [...journal.evidence.findings.values()].filter(isSerious);
  return winners.flatMap((winner) => {
    const { verdict, hardFails, checks } = winner.fit;
    return [
      ...serious
        .filter(({ image }) => image === winner.sha256)
        .map(({ severity, evidence }) => about(winner, "finding", `has a ${severity} finding: ${evidence}`)),
      ...(verdict === "DOES NOT FIT" ? [about(winner, "does-not-fit", `does not fit: ${hardFails.join("; ")}`)] : []),
      ...checks
        .filter(({ pass }) => pass === null)
        .map(({ check }) => about(winner, "unknown-check", `has an unknown check: ${check}`)),
      ...(bothBad.has(winner.sha256)
        ? [about(winner, "both-bad", "was voted “both bad”, so the lead must confirm it")]
        : []),
    ];
  });
}

/** What a lead must know of these images, and may accept all the same. */
export function winnerCautions(winners: readonly Candidate[]): Objection[] {
  return winners
    .filter(({ fit }) => fit.verdict !== "DOES NOT FIT")
    .flatMap((winner) => [
      ...winner.fit.checks
        .filter(({ pass }) => pass === false)
        .map(({ check }) => about(winner, "failed-check", `fails a check: ${check}`)),
      ...(winner.fit.verdict === "FITS WITH FIXES" ? [about(winner, "needs-fixes", "fits only with fixes")] : []),
    ]);
}

/** In the round after a sending back, the winners may all be images that the lead has already turned down. */
export function roundCautions({ journal }: Snapshot, winners: readonly Candidate[]): Objection[] {
  const sentBack = lastSendBack(journal);
  if (!sentBack || candidatesSince(sentBack, winners).length > 0) return [];
  const led = new Set(sentBack.leaders?.map(({ sha256 }) => sha256));
  return winners.map((winner) => {
    const what = led.has(winner.sha256) ? "is the same image that won" : "was already there";
    return about(winner, "not-new", `${what} when the batch was sent back in round ${sentBack.round}`);
  });
}

export function notCompared(images: readonly Candidate[]): Objection[] {
  return images.map((image) => about(image, "not-compared", "has not been compared with any other image"));
}
