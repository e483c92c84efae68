import { shownFirst, type PairSides } from "../../contract/new-rows.ts";
import type { ImageRef, Order, Side } from "../../contract/rows.ts";
import type { Remarks } from "../../contract/vote.ts";
import type { Choice } from "./picks.ts";

export const NAME_LENGTH = 200;

/** A choice between two images that are known by hash. */
export interface Answer extends Pick<Choice, "pick" | "by">, Remarks {
  left: ImageRef;
  right: ImageRef;
  /** The row's own time, as it was written. */
  at?: string;
}

export function orderOf(pair: PairSides, { left }: Answer): Order {
  return pair[shownFirst(pair, "1")].sha256 === left.sha256 ? "1" : "2";
}

export function winnerOf(pair: PairSides, answer: Answer): Side | null {
  if (answer.pick === "tie" || answer.pick === "neither") return null;
  return answer[answer.pick].sha256 === pair.a.sha256 ? "a" : "b";
}
