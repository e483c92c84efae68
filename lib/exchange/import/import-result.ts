import { groupBy } from "../../agreement/group-by.ts";
import type { AsideReason, Placing } from "../../agreement/place-looks.ts";
import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { OTHER_LOOKS } from "../../folder/disk/work-files.ts";
import type { Ledger } from "../../ranking/ledger.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Answer } from "./answer.ts";
import type { Skipped } from "./comparison.ts";
import { majorityOf, oneEach, type Tallied } from "./new-rulings.ts";

const PLACES_LISTED = 20;

const WHY_ASIDE: Record<AsideReason, string> = {
  decided: "the pair is already decided",
  oneOrder: "their judge has seen the pair in one order only",
  noWinner: "their judge does not pick the same winner in both orders",
  cannotSettle: "the earlier looks at the pair stand, and these cannot change its result",
};

export interface ImportResult {
  /** The file's rows, skipped ones included. */
  rows: number;
  skipped: number;
  added: { pairs: number; looks: number; rulings: number };
  /** The single votes that were not recorded before. */
  newVotes: number;
  /** The looks that gave a pair its first result, or another. */
  changedRanking: number;
  /** The new looks that the ranking does not count. */
  keptAside: number;
  keptAsideBecause: Record<AsideReason, number>;
  /** The new rulings that lie under a lead's. */
  overridden: number;
  /** Of the file's pairs, those that now need people. */
  abstained: number;
  /** Of the file's pairs, those with a look in one order only. */
  waiting: number;
  warnings: string[];
}

/** A file that was understood in full. Making one writes nothing. */
export interface PreparedImport {
  /** By pair id, in the order of the file. */
  answers: Map<string, Answer[]>;
  /** How many of the file's rows gave the answers. */
  rows: number;
  skipped: Skipped[];
  /** Rows that count, but lost some of their remarks. */
  trimmed: Skipped[];
  /** What else the reader of the file wants said. */
  warnings: string[];
  votes: boolean;
  judge: string;
}

/** What an import did to one batch. */
export interface Applied {
  /** The file's answers on each pair, with the pair as it stands afterwards. */
  about: { pair: Pair; given: Answer[] }[];
  pairs: number;
  /** How many votes review.jsonl did not have. */
  votes: number;
  placings: Placing[];
  tallied: Tallied[];
}

function rowWarnings(rows: readonly Skipped[], wording: (cause: string) => string): string[] {
  return [...groupBy(rows, ({ cause }) => cause)].map(([cause, group]) => {
    const places = group.map(({ where }) => where);
    return `${count(group.length, "row")} ${wording(cause)}: ${someOf(places, { most: PLACES_LISTED })}`;
  });
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number | boolean): number {
  return items.reduce((total, item) => total + Number(amountOf(item)), 0);
}

/** The pair that some answers are all about. */
export function pairOf(ledger: Ledger, [first]: readonly Answer[]): Pair | undefined {
  return ledger.between(first!.left.sha256, first!.right.sha256);
}

/** Accounts for every row of the file, which may have gone to several batches. */
export function resultOf(
  { rows, skipped, trimmed, votes, warnings }: Omit<PreparedImport, "answers">,
  batches: readonly Applied[],
): ImportResult {
  const pairs = batches.flatMap(({ about }) => about);
  const placings = batches.flatMap((applied) => applied.placings);
  const tallied = batches.flatMap((applied) => applied.tallied);
  const used = sum(pairs, ({ given }) => given.length);
  const looks = sum(placings, ({ added }) => added);
  const waiting = sum(pairs, ({ pair }) => pair.outcome === "waiting");
  const hasOnlyOneOrder = waiting > 0 && waiting === pairs.length;
  const overridden = sum(tallied, ({ earlier }) => earlier === "stays");
  const asideFor = (wanted?: AsideReason): number =>
    sum(placings, ({ reason, aside }) => reason === wanted && aside.length);
  const reasons = (Object.keys(WHY_ASIDE) as AsideReason[]).map((reason) => [reason, asideFor(reason)] as const);
  const notes: (readonly [number, string, string])[] = [
    [votes ? 0 : used - looks, used === rows ? "row" : "look", "already in the batch, and not added again"],
    ...reasons.map(([reason, amount]) => [amount, "look", `kept aside, because ${WHY_ASIDE[reason]}`] as const),
    [asideFor(), "look", `counted by the majority in each order, and kept one by one in ${OTHER_LOOKS}`],
    [waiting, "pair", "seen in one order only, and left out of the ranking until the other order comes"],
    [
      sum(pairs, ({ pair, given }) => votes && oneEach(pair, given).length < given.length),
      "pair",
      "with several rows of one voter, which count as one vote towards the ruling; if the column names no person, switch it off (--voter -)",
    ],
    [
      sum(pairs, ({ pair, given }) => votes && pair.outcome !== "abstained" && majorityOf(pair, given).length === 0),
      "pair",
      "without a majority, where an earlier decision stands",
    ],
    [sum(tallied, ({ earlier }) => earlier === "replaced"), "earlier ruling", "replaced"],
    [overridden, "imported ruling", "overridden, because a lead has ruled on the pair"],
  ];
  return {
    rows: rows + skipped.length,
    skipped: skipped.length,
    added: { pairs: sum(batches, (applied) => applied.pairs), looks, rulings: sum(tallied, ({ rules }) => rules) },
    newVotes: sum(batches, (applied) => applied.votes),
    changedRanking: sum(
      placings,
      ({ changesGame, counted }) => changesGame && sum(counted, (row) => row.standsFor ?? 1),
    ),
    keptAside: sum(reasons, ([, amount]) => amount),
    keptAsideBecause: Object.fromEntries(reasons) as Record<AsideReason, number>,
    overridden,
    abstained: sum(pairs, ({ pair }) => pair.outcome === "abstained"),
    waiting,
    warnings: [
      ...warnings,
      ...rowWarnings(skipped, (cause) => `skipped (${cause})`),
      ...rowWarnings(trimmed, (cause) => `read without ${cause}`),
      ...notes.filter(([amount]) => amount > 0).map(([amount, noun, what]) => `${count(amount, noun)} ${what}`),
      ...(hasOnlyOneOrder ? ["if each row is already the outcome of both orders, say so (--both-orders)"] : []),
    ],
  };
}

export function changesAnything({ added, newVotes }: ImportResult): boolean {
  return added.pairs + added.looks + added.rulings + newVotes > 0;
}
