import { newMatchRow, shownFirst, type PairSides } from "../../contract/new-rows.ts";
import type { ImageRef, MatchRow, Order, Side } from "../../contract/rows.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Choice } from "./picks.ts";

/** A choice between two images that are known by hash. */
export interface Answer extends Pick<Choice, "pick" | "by"> {
  left: ImageRef;
  right: ImageRef;
}

function orderOf(pair: PairSides, { left }: Answer): Order {
  return pair[shownFirst(pair, "1")].sha256 === left.sha256 ? "1" : "2";
}

export function winnerOf(pair: PairSides, answer: Answer): Side | null {
  if (answer.pick === "tie" || answer.pick === "neither") return null;
  return answer[answer.pick].sha256 === pair.a.sha256 ? "a" : "b";
}

/**
 * A look for each answer that the pair does not have yet. Looks are matched by what they say, one for one, so a file
 * adds only what it has gained, however it was sorted or saved since.
 */
export function newLooks(pair: Pair, answers: readonly Answer[]): MatchRow[] {
  const keyOf = ({ order, winner, judge }: Pick<MatchRow, "order" | "winner" | "judge">): string =>
    `${order} ${winner} ${judge}`;
  const unmatched = new Map<string, number>();
  for (const key of pair.looks.map(keyOf)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return answers
    .map((answer) => newMatchRow(pair, orderOf(pair, answer), winnerOf(pair, answer), { judge: answer.by }))
    .filter((look) => {
      const count = unmatched.get(keyOf(look)) ?? 0;
      unmatched.set(keyOf(look), count - 1);
      return count <= 0;
    });
}
