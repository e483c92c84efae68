import { fitGames } from "../ranking/strengths.ts";
import type { Field } from "./field.ts";

/** The games that may be fitted for one plan, over all the outcomes tried. */
const REFIT_BUDGET = 700;

/** Whether the contract's fit can be run for every way of answering the open pairs. */
export function canRefitAll({ games, open }: Field): boolean {
  return 3 ** open.a.length * (games.score.length + open.a.length) <= REFIT_BUDGET;
}

/** The contract's strengths for each outcome. Digit n of its number, in base 3, is image a's half points in pair n. */
export function refitsOf({ games, open }: Field): Float64Array[] {
  const a = Int32Array.from([...games.a, ...open.a.subarray(open.abstained)]);
  const b = Int32Array.from([...games.b, ...open.b.subarray(open.abstained)]);
  const pairOf = a.map((first, game) => open.a.findIndex((own, pair) => own === first && open.b[pair] === b[game]));
  return Array.from({ length: 3 ** open.a.length }, (_, outcome) => {
    const score = Float64Array.from(pairOf, (pair, game) =>
      pair < 0 ? games.score[game]! : (Math.floor(outcome / 3 ** pair) % 3) / 2,
    );
    return fitGames({ size: games.size, a, b, score }).strengths;
  });
}
