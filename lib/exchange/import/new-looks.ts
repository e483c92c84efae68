import { groupBy } from "../../agreement/group-by.ts";
import { looksByJudge } from "../../agreement/judge-looks.ts";
import { placeLooks, type Placing } from "../../agreement/place-looks.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import { shownOrderOf, winnerOf, type Answer } from "./answer.ts";

/**
 * The same sequence whatever the order of the file. A third look is taken after two that disagree, so within an order
 * a look comes first if the other order does not bear it out.
 */
function looksOf(pair: Pair, answers: readonly Answer[]): Row[] {
  const said = new Set(answers.map((answer) => `${shownOrderOf(pair, answer)} ${winnerOf(pair, answer)}`));
  return answers
    .map((answer) => {
      const { confidence = null, criteria = null, note, by: judge } = answer;
      const [order, winner] = [shownOrderOf(pair, answer), winnerOf(pair, answer)];
      const isBorneOut = said.has(`${order === "1" ? "2" : "1"} ${winner}`);
      const look: Row = {
        order,
        winner,
        confidence,
        criteria,
        judge,
        reason: note ?? undefined,
        at: null,
        review: undefined,
      };
      return { look, key: [order, isBorneOut, !winner, winner && pair[winner].sha256, confidence, criteria].join() };
    })
    .sort((x, y) => x.key.localeCompare(y.key, "en"))
    .map(({ look }) => look);
}

/** Looks are matched by what they say, one for one, so a file adds only what it has gained. */
function without(looks: readonly Row[], known: readonly Row[]): Row[] {
  const keyOf = ({ order, winner }: Row): string => `${order} ${winner}`;
  const unmatched = groupBy(known, keyOf);
  return looks.filter((look) => !unmatched.get(keyOf(look))?.pop());
}

/** Places a file's looks at one pair, judge by judge. `aside` is what other-looks.jsonl has of it. */
export function newLooks(
  pair: Pair,
  answers: readonly Answer[],
  aside: readonly Row[],
  model: string | null,
): Placing[] {
  const judgeOf = ({ judge }: Row): string | null => judge ?? model;
  const known = looksByJudge(pair, aside, model);
  const present = pair.looks;
  // The pair's own judge goes first, then the verdict's, then the others by name.
  const turnOf = (judge: string): number => [model, present[0] && judgeOf(present[0])].lastIndexOf(judge);
  return [...groupBy(answers, ({ by }) => by)]
    .sort(([x], [y]) => turnOf(y) - turnOf(x) || (x < y ? -1 : 1))
    .map(([judge, given]) => {
      const fresh = without(looksOf(pair, given), known.get(judge) ?? []);
      const placing = placeLooks(pair, judge, fresh, { present, aside, model });
      present.push(...placing.counted);
      return placing;
    });
}
