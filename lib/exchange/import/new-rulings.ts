import { randomUUID } from "node:crypto";
import { groupBy } from "../../agreement/group-by.ts";
import { sha256 } from "../../contract/digest.ts";
import type { Journal } from "../../contract/journal/journal.ts";
import { newMatchRow } from "../../contract/new-rows.ts";
import { NO_MAJORITY } from "../../contract/no-majority.ts";
import type { MatchRow, Side } from "../../contract/rows.ts";
import type { Remarks } from "../../contract/vote.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { authorOf, liveRulings, retractionRow, rulingRow } from "../../ranking/rulings.ts";
import { NAME_LENGTH, winnerOf, type Answer } from "./answer.ts";
import { covers, jointRemarks, plainText } from "./remarks.ts";

/** More names than this would only make the row long. */
const VOTERS_LISTED = 50;

/** What a file's votes on one pair come to. */
export interface Tallied {
  rows: MatchRow[];
  /** Whether a ruling is among the rows. */
  rules: boolean;
  /** What becomes of the ruling that stood. A lead's stays on top. */
  earlier?: "replaced" | "stays";
}

interface Importing {
  /** Who a ruling is by, unless it has one voter. */
  by: string;
  /** The time of the import. */
  answered: string;
  journal: Journal;
}

const NOTHING: Tallied = { rows: [], rules: false };

/** The answers that more than half agree on, or none. A tie is an answer like the other two. */
function agreed(pair: Pair, answers: readonly Answer[]): Answer[] {
  const groups = (["a", "b", null] as const).map((side) => answers.filter((answer) => winnerOf(pair, answer) === side));
  return groups.find((group) => group.length * 2 > answers.length) ?? [];
}

/** One answer for each person. Someone with several rows says what most of those say, or else that it is a tie. */
export function oneEach(pair: Pair, answers: readonly Answer[]): Answer[] {
  if (answers.length === 1) return [...answers];
  const people = groupBy(answers, ({ by, isNamed }) => (isNamed ? by : ""));
  return [...people].flatMap(([name, own]): Answer[] => {
    if (name === "" || own.length === 1) return own;
    const most = agreed(pair, own);
    if (!most[0]) return [{ ...own[0]!, ...jointRemarks(own), pick: "tie" }];
    return [{ ...(most.find(({ pick }) => pick !== "neither") ?? most[0]), ...jointRemarks(most) }];
  });
}

/** The answers of more than half of the voters, or none. */
export function majorityOf(pair: Pair, answers: readonly Answer[]): Answer[] {
  return agreed(pair, oneEach(pair, answers));
}

/** It follows from the votes, so that the same votes are known when they come again. */
function idOf(pair: Pair, answers: readonly Answer[]): string {
  const votes = answers.map((answer) => `${winnerOf(pair, answer)} ${answer.by}`).sort();
  return `import-${pair.pair}-${sha256(JSON.stringify(votes)).slice(0, 12)}`;
}

function remarksOf({ confidence, criteria, review }: Ruling): Remarks {
  return { confidence, criteria, note: review.note };
}

/** Whether a vote is the row that the `decisions` export has, or once had, for this ruling. */
export function isExportOf(pair: Pair, ruling: Ruling, vote: Answer): boolean {
  const { action, voters, both_bad = false } = ruling.review;
  const by = plainText(voters?.join(", ") ?? authorOf(ruling));
  return (
    action === "rule" &&
    ruling.winner === winnerOf(pair, vote) &&
    both_bad === (vote.pick === "neither") &&
    (by === "" || by.slice(0, NAME_LENGTH) === vote.by) &&
    (ruling === pair.ruling || ruling.at === vote.at)
  );
}

/** Only the judge's looks can leave a pair abstained, so one that has none gets a tie in each order. */
function leaveForReview(pair: Pair, { by, journal }: Importing, id: string): Tallied {
  const live = liveRulings(pair, journal);
  const undone = live.filter(({ review }) => review.imported);
  const beneath = [...live, pair.ruling].findLast((ruling) => ruling && !ruling.review.imported) ?? null;
  const unseen = (["1", "2"] as const).filter((order) => !pair.looks.some((look) => look.order === order));
  const rows = [
    ...(pair.judged === "waiting" ? unseen.map((order) => newMatchRow(pair, order, null, { judge: NO_MAJORITY })) : []),
    ...(undone.length > 0 ? [retractionRow(pair, undone, by, id, beneath)] : []),
  ];
  return { rows, rules: false, earlier: pair.ruling?.review.imported && "replaced" };
}

/** The rows that a pair's votes call for. `areKnown` says that each of them was imported before. */
export function newRulings(pair: Pair, answers: readonly Answer[], importing: Importing, areKnown: boolean): Tallied {
  const { by, answered } = importing;
  const id = idOf(pair, answers);
  const repeated = pair.peoplesRows.filter(
    (row) => row.review.id?.startsWith(id) || (answers.length === 1 && isExportOf(pair, row, answers[0]!)),
  );
  const majority = majorityOf(pair, answers);
  const [first] = majority;
  if (!first) return repeated.length > 0 || (areKnown && pair.ruling) ? NOTHING : leaveForReview(pair, importing, id);

  // Votes that came before can add remarks to their ruling while it stands, and nothing else.
  const remarks = jointRemarks(majority);
  const amended = pair.ruling && repeated.includes(pair.ruling) ? pair.ruling : null;
  if (repeated.length > 0 && (!amended || repeated.some((row) => covers(remarksOf(row), remarks)))) return NOTHING;

  const people = oneEach(pair, answers);
  const countOf = (side: Side | null): number => people.filter((answer) => winnerOf(pair, answer) === side).length;
  const voters = [...new Set(majority.map((vote) => vote.by))].sort();
  const winner = winnerOf(pair, first);
  const decision = {
    ...(amended && remarksOf(amended)),
    ...remarks,
    left: first.left.sha256,
    winner: winner && pair[winner].sha256,
    bothBad: majority.every(({ pick }) => pick === "neither"),
    by: voters.length === 1 ? first.by : by,
  };
  const row = rulingRow(pair, decision, {
    id: amended ? `${id}-${randomUUID()}` : id,
    answered: amended?.review.answered ?? answered,
    imported: { a: countOf("a"), b: countOf("b"), tie: countOf(null) },
    ...(voters.length > 1 && { voters: voters.slice(0, VOTERS_LISTED) }),
  });
  if (!pair.ruling?.review.lead) return { rows: [row], rules: true, earlier: pair.ruling ? "replaced" : undefined };
  return { rows: [row, retractionRow(pair, [], by, randomUUID(), pair.ruling)], rules: true, earlier: "stays" };
}
