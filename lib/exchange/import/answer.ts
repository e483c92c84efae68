import { pairId } from "../../contract/digest.ts";
import { shownFirst, type PairSides } from "../../contract/new-rows.ts";
import type { ImageRef, Order, Side } from "../../contract/rows.ts";
import type { Remarks } from "../../contract/vote.ts";
import type { Choice } from "./picks.ts";

export const NAME_LENGTH = 200;

/** A choice between two images that are known by hash. */
export interface Answer extends Pick<Choice, "pick" | "by">, Remarks {
  /** Whether the file itself names one person as `by`. */
  isNamed?: boolean;
  left: ImageRef;
  right: ImageRef;
  /** The row's own time, as it was written. */
  at?: string;
}

export function shownOrderOf(pair: PairSides, { left }: Answer): Order {
  return pair[shownFirst(pair, "1")].sha256 === left.sha256 ? "1" : "2";
}

export function winnerOf(pair: PairSides, answer: Answer): Side | null {
  if (answer.pick !== "left" && answer.pick !== "right") return null;
  return answer[answer.pick].sha256 === pair.a.sha256 ? "a" : "b";
}

/**
 * The two looks of which a row is the outcome. Where they disagreed, the row does not say which position the judge
 * favoured. That follows from the hashes, so that it is the same at every import and leans to neither side.
 */
export function inBothOrders(answer: Answer): Answer[] {
  const { left, right, pick } = answer;
  const swapped = { ...answer, left: right, right: left };
  if (pick === "left" || pick === "right") return [answer, { ...swapped, pick: pick === "left" ? "right" : "left" }];
  if (pick !== "split") return [answer, swapped];
  const position = pairId(left.sha256, right.sha256) < "8" ? "left" : "right";
  return [answer, swapped].map((look) => ({ ...look, pick: position }));
}
