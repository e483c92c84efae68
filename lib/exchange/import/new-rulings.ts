import { randomUUID } from "node:crypto";
import { sha256 } from "../../contract/digest.ts";
import { newMatchRow } from "../../contract/new-rows.ts";
import { NO_MAJORITY } from "../../contract/no-majority.ts";
import type { MatchRow, Side } from "../../contract/rows.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { retractionRow, rulingRow } from "../../ranking/rulings.ts";
import { winnerOf, type Answer } from "./new-looks.ts";

/** More names than this would only make the row long. */
const VOTERS_LISTED = 50;

function isImported({ review }: Ruling): boolean {
  return review.imported !== undefined;
}

/** The answers of more than half of the voters, or none. A tie is an answer like the other two. */
export function majorityOf(pair: Pair, answers: readonly Answer[]): Answer[] {
  const groups = (["a", "b", null] as const).map((side) => answers.filter((answer) => winnerOf(pair, answer) === side));
  return groups.find((group) => group.length * 2 > answers.length) ?? [];
}

/** Only the judge's looks can leave a pair abstained, so one that has none gets a tie in each order. */
function leaveForReview(pair: Pair, by: string): MatchRow[] {
  const undone = pair.rulings.filter(isImported);
  const unseen = (["1", "2"] as const).filter((order) => !pair.looks.some((look) => look.order === order));
  return [
    ...(pair.judged === "waiting" ? unseen.map((order) => newMatchRow(pair, order, null, { judge: NO_MAJORITY })) : []),
    ...(undone.length > 0 ? [retractionRow(pair, undone, by, randomUUID())] : []),
  ];
}

/** The rows that a pair's votes call for. The ruling's id follows from the votes, so it is never written twice. */
export function newRulings(pair: Pair, answers: readonly Answer[], importer: string): MatchRow[] {
  const majority = majorityOf(pair, answers);
  const [first] = majority;
  if (!first) return leaveForReview(pair, importer);

  const votes = answers.map((answer) => `${winnerOf(pair, answer)} ${answer.by}`).sort();
  const id = `import-${pair.pair}-${sha256(JSON.stringify(votes)).slice(0, 12)}`;
  if (pair.rows.some(({ review }) => review?.id === id)) return [];

  const countOf = (side: Side | null): number => answers.filter((answer) => winnerOf(pair, answer) === side).length;
  const voters = [...new Set(majority.map(({ by }) => by))];
  const winner = winnerOf(pair, first);
  const decision = {
    left: first.left.sha256,
    winner: winner && pair[winner].sha256,
    bothBad: majority.every(({ pick }) => pick === "neither"),
    by: voters.length === 1 ? first.by : importer,
  };
  const imported = { a: countOf("a"), b: countOf("b"), tie: countOf(null) };
  return [
    rulingRow(pair, decision, { id, imported, ...(voters.length > 1 && { voters: voters.slice(0, VOTERS_LISTED) }) }),
  ];
}
