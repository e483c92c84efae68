import { otherSide, shownFirst } from "../../contract/new-rows.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";

/** A standing ruling, with its images as they were shown and under their present names. */
export interface StandingDecision {
  pair: Pair;
  ruling: Ruling;
  left: ImageRef;
  right: ImageRef;
  winner: "left" | "right" | "tie" | "both_bad";
  /** What the judge's looks alone make of the pair. */
  judge: "left" | "right" | "abstained" | "waiting";
  by: string;
}

export function named({ locations }: Snapshot, image: ImageRef): ImageRef {
  return { file: locations.fileOf(image), sha256: image.sha256 };
}

/** The rulings that count, in the order of their pairs. */
export function standingDecisions(snapshot: Snapshot): StandingDecision[] {
  return snapshot.ranked.played.flatMap((pair): StandingDecision[] => {
    const { ruling, judged } = pair;
    if (!ruling) return [];
    const first = shownFirst(pair, ruling.order);
    const tie = ruling.review.both_bad ? "both_bad" : "tie";
    return [
      {
        pair,
        ruling,
        left: named(snapshot, pair[first]),
        right: named(snapshot, pair[otherSide(first)]),
        winner: ruling.winner === null ? tie : ruling.winner === first ? "left" : "right",
        judge:
          judged === first
            ? "left"
            : judged === otherSide(first)
              ? "right"
              : judged === "waiting"
                ? judged
                : "abstained",
        by: ruling.review.voters?.join(", ") ?? authorOf(ruling),
      },
    ];
  });
}
