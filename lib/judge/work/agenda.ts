import { looksByJudge, modelOf } from "../../agreement/judge-looks.ts";
import { DEFAULT_GOAL } from "../../contract/goal.ts";
import type { ImageRef, Order } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import { cameAfter, lastSendBack, startOf } from "../../folder/snapshot/round.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import { isPeoplesPair } from "../../standing/judge-at-work.ts";
import { looksPerImage } from "../../triage/judging/allowance.ts";
import { judgingOf } from "./judging-key.ts";
import type { Survey } from "./survey.ts";

export const ORDERS: readonly Order[] = ["1", "2"];

/** Some looks at one pair. */
export interface Viewing {
  a: ImageRef;
  b: ImageRef;
  orders: readonly Order[];
}

/** The looks that a batch is due. It follows from the folder, so a run that was cut short leaves the rest due. */
export interface Agenda {
  /** Pairs that are open, and that this judge has not seen in both orders. */
  owed: Viewing[];
  /** How many more pairs are to be chosen. */
  newPairs: number;
  /** In a later round, the hashes of its new images. */
  fresh: ReadonlySet<string> | null;
  looksPerImage: number;
}

export function looksOf({ records, verdict }: Batch, pair: Pair, judge: string): Row[] {
  return looksByJudge(pair, records.otherLooks.at(pair), modelOf(verdict)).get(judge) ?? [];
}

export function viewingOf({ a, b }: Pair, seen: readonly Row[]): Viewing {
  return { a, b, orders: ORDERS.filter((order) => !seen.some((look) => look.order === order)) };
}

export function looksIn(viewings: readonly Viewing[]): number {
  return viewings.reduce((sum, { orders }) => sum + orders.length, 0);
}

function pairsAmong(images: number): number {
  return (images * (images - 1)) / 2;
}

/** Null unless the batch was judged to the end before some of its images came. */
function freshImages(batch: Batch, hashes: readonly string[], isWidened: boolean): Set<string> | null {
  const sentBack = lastSendBack(batch.journal);
  if (sentBack) return new Set(hashes.filter(cameAfter(sentBack)));
  const isUnseen = (hash: string): boolean => !batch.ledger.images.has(hash);
  const isFinished = judgeFinished(batch.verdict);
  if (isFinished && hashes.some(isUnseen)) return new Set(hashes.filter(isUnseen));
  const noted = new Set(judgingOf(batch.verdict).new);
  if (noted.size === 0 || (isFinished && isWidened)) return null;
  return new Set(hashes.filter((hash) => noted.has(startOf(hash)) || isUnseen(hash)));
}

/** Those of the best-ranked images first, in case there are more than the judge is allowed. */
async function owedAmong(batch: Batch, pairs: readonly Pair[], judge: string, allowed: number): Promise<Viewing[]> {
  const { ranks } = await batch.snapshot();
  const heightOf = ({ a, b }: Pair): number => Math.min(ranks.get(a.sha256)!, ranks.get(b.sha256)!);
  let left = pairs.reduce((rest, pair) => rest - looksOf(batch, pair, judge).length, allowed);
  return pairs
    .filter(({ outcome }) => outcome === "waiting" || outcome === "abstained")
    .sort((x, y) => heightOf(x) - heightOf(y))
    .map((pair) => viewingOf(pair, looksOf(batch, pair, judge)))
    .filter(({ orders }) => orders.length > 0 && (left -= orders.length) >= 0);
}

export async function agendaOf(survey: Survey, judge: string): Promise<Agenda> {
  const { batch, images, goal, isPairwise } = survey;
  const each = survey.looksPerImage ?? looksPerImage(goal, images.length);
  const hashes = images.map(({ sha256 }) => sha256);
  const isWidened = each > (judgingOf(batch?.verdict ?? null).looks_per_image ?? looksPerImage(DEFAULT_GOAL, 0));
  const fresh = batch && freshImages(batch, hashes, isWidened);
  const agenda: Agenda = { owed: [], newPairs: 0, fresh, looksPerImage: each };
  if (!isPairwise) return agenda;

  const [counted, subjects] = [new Set(hashes), fresh ?? new Set(hashes)];
  const all = [...(batch?.ledger.pairs.values() ?? [])].filter(
    ({ a, b }) => counted.has(a.sha256) && counted.has(b.sha256),
  );
  const pairs = all.filter(({ a, b }) => subjects.has(a.sha256) || subjects.has(b.sha256));
  const unspentOn = (some: ReadonlySet<string>, played: readonly Pair[]): number =>
    Math.floor((each * some.size) / 2) - played.filter((pair) => !isPeoplesPair(pair)).length;
  // New images have their own looks, and any that a small batch could not use before.
  const unspent = Math.max(unspentOn(subjects, pairs), unspentOn(counted, all));
  const unmet = pairsAmong(counted.size) - pairsAmong(counted.size - subjects.size) - pairs.length;
  const isDone =
    batch && judgeFinished(batch.verdict) && !isWidened && hashes.every((hash) => batch.ledger.images.has(hash));
  return {
    ...agenda,
    owed: batch ? await owedAmong(batch, pairs, judge, each * counted.size) : [],
    newPairs: isDone ? 0 : Math.max(0, Math.min(unspent, unmet)),
  };
}
