import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Journal } from "../../contract/journal/journal.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { authorOf, liveRulings, retractionRow, rulingRow } from "../../ranking/rulings.ts";
import { timelineOf } from "../../ranking/timeline.ts";
import { decisionsOf } from "../tasks/decisions.ts";
import { prevailing, type Precedence } from "./precedence.ts";
import { pickTimes, type QuestionVotes } from "./question-votes.ts";

/** An answer or a ruling that covers a pair. `row` is written already, unless it comes from this database's votes. */
type Claim = Precedence & ({ row: Ruling; votes?: undefined } | { row: MatchRow; votes: QuestionVotes });

/** What must be written for one pair to stand as the rules say. */
export interface DerivedPair {
  row: MatchRow | null;
  /** The ids of rulings that no longer count, and that `row` does not take back. */
  retracts: string[];
  /** The keys of the questions whose deciding vote is then in a ruling on this pair, remarks and all. */
  stated: string[];
  /** The question of the lead's direct ruling that stands, if one does. */
  ruledAs: string | undefined;
}

/** Rows say the same if they differ only in when, and by which route, they were written. */
export function saysTheSame(first: MatchRow | Ruling, second: MatchRow | Ruling | null): boolean {
  const gist = ({ winner, confidence, criteria, review }: MatchRow | Ruling): unknown => {
    const { id, answered, retracts, ...source } = review!;
    return [winner, confidence, criteria, source];
  };
  return second !== null && isDeepStrictEqual(gist(first), gist(second));
}

function claimOfVotes(pair: Pair, votes: QuestionVotes): Claim[] {
  const { question, deciding } = votes;
  const isOfPair = (image: string): boolean => image === pair.a.sha256 || image === pair.b.sha256;
  const decision = deciding[0] && decisionsOf(deciding[0]).find(({ left, right }) => isOfPair(left) && isOfPair(right));
  if (!decision) return [];
  const pickedBy = pickTimes(deciding);
  const time = Math.max(...pickedBy.values());
  const row = rulingRow(pair, decision, {
    id: randomUUID(),
    question: question.key,
    ...(question.spotCheck && { spot_check: true }),
    tasks: deciding.map(({ id }) => id),
    ...(deciding.length > 1 && { voters: deciding.map(({ reviewerName }) => reviewerName) }),
    accounts: [...pickedBy.keys()],
    answered: new Date(time).toISOString(),
    ...(deciding.some(({ blind }) => !blind) && { after_reveal: true }),
  });
  return [{ time, isDirect: false, pickedBy, row, votes }];
}

function claimOfRuling(row: Ruling, time: number): Claim {
  const pickedBy = new Map(row.review.accounts?.map((account) => [account, time]));
  return { time, isDirect: row.review.lead === true, pickedBy, row };
}

/** A row of an earlier release names no accounts, and is not written again for that alone. */
function states(written: Ruling | null, { row }: Claim): boolean {
  const accounts = written?.review.accounts;
  const { accounts: _, ...unnamed } = row.review!;
  return saysTheSame(accounts ? row : { ...row, review: unnamed }, written);
}

/**
 * Compares what the folder has on a pair with what the votes on the `covering` questions say. Only rulings from those
 * votes are ever retracted, besides the ones in `takenBack`, so a lost database withdraws nothing.
 */
export function derivePair(
  pair: Pair,
  journal: Journal,
  covering: readonly QuestionVotes[],
  takenBack?: { by: string; rulings: readonly Ruling[] },
): DerivedPair {
  const { times, withdrawnAt } = timelineOf(pair);
  const known = new Set(covering.flatMap(({ tasks }) => tasks.map(({ id }) => id)));
  const isOurs = ({ review }: Ruling): boolean => review.tasks?.some((id) => known.has(id)) ?? false;
  const voted = covering.flatMap((votes) => claimOfVotes(pair, votes));
  const deciders = new Set(voted.flatMap(({ row }) => row.review!.tasks!));

  const live = liveRulings(pair, journal);
  const stale = live.filter((ruling) =>
    isOurs(ruling) ? !ruling.review.tasks!.every((id) => deciders.has(id)) : takenBack?.rulings.includes(ruling),
  );
  const kept = live.filter((ruling) => !stale.includes(ruling));
  const others = kept.filter((ruling) => !isOurs(ruling)).map((ruling) => claimOfRuling(ruling, times.get(ruling)!));
  const top = prevailing([...others, ...voted], withdrawnAt);
  const writtenAs = (claim: Claim): Ruling | undefined =>
    claim.votes ? kept.findLast((ruling) => states(ruling, claim)) : claim.row;

  const derived: DerivedPair = {
    row: null,
    retracts: stale.map(({ review }) => review.id ?? ""),
    stated: voted.filter((claim) => claim === top || writtenAs(claim)).map(({ votes }) => votes!.question.key),
    ruledAs: top?.isDirect ? top.row.review!.question : undefined,
  };
  const written = top && writtenAs(top);
  const isInPlace = top ? written && states(pair.ruling, top) : !pair.ruling;
  if (isInPlace) return derived;
  if (top?.votes && !(written && stale.length > 0)) return { ...derived, row: top.row };
  const by = takenBack?.by ?? authorOf(stale.at(-1) ?? pair.ruling ?? written!);
  return { ...derived, row: retractionRow(pair, stale, by, randomUUID(), written ?? null), retracts: [] };
}
