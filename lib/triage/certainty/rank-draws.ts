import { isRoundRobin } from "../../ranking/schedule.ts";
import { equallyStrong } from "../../ranking/order.ts";
import type { Standings } from "../../ranking/standings.ts";
import type { Games } from "../../ranking/tournament.ts";
import type { Chain } from "./chain.ts";

export const LEVEL = 0.9;

const DRAWS = { least: 300, most: 4000 };
/** Bounds the images and games visited over all draws, until only the least number of draws is left. */
const WORK = 1e7;
const WORK_PER_IMAGE = 20;
const SWEEPS_PER_DRAW = 2;
const WARM_UP_SWEEPS = 200;

export interface RankSpread {
  /** By image: the chance that it is the best. */
  best: Float64Array;
  /** By image: the ends of its interval, as ranks. */
  from: Int32Array;
  to: Int32Array;
  draws: number;
}

/** Each image's rank in each draw, an image's draws side by side. */
function drawRanks(chain: Chain, size: number, draws: number): Int32Array {
  const ranks = new Int32Array(size * draws);
  const order = Array.from({ length: size }, (_, image) => image);
  for (let sweep = 0; sweep < WARM_UP_SWEEPS; sweep++) chain.sweep();
  for (let draw = 0; draw < draws; draw++) {
    for (let sweep = 0; sweep < SWEEPS_PER_DRAW; sweep++) chain.sweep();
    order.sort((x, y) => chain.quality[y]! - chain.quality[x]!);
    order.forEach((image, place) => (ranks[image * draws + draw] = place + 1));
  }
  return ranks;
}

/** In a round robin the model cannot tell images with equal points apart, and chance must not seem to. */
function alikeImages(games: Games, { order, strengths }: Pick<Standings, "order" | "strengths">): number[][] {
  const sets: number[][] = [];
  order.forEach((image, place) => {
    const isAlike = place > 0 && isRoundRobin(games) && equallyStrong(strengths[order[place - 1]!]!, strengths[image]!);
    if (isAlike) sets.at(-1)!.push(image);
    else sets.push([image]);
  });
  return sets;
}

/**
 * The narrowest span that holds the level's share of the sorted ranks. Ranks are whole, so in a small batch it holds
 * well over that share; it then loses its lighter end, if that brings it nearer. The chance of rank 1 is shown beside
 * it, so it keeps that end where the shorter span would contradict that chance.
 */
export function intervalOf(ranks: Int32Array): [number, number] {
  const needed = Math.ceil(LEVEL * ranks.length);
  let best = { from: 0, to: Infinity, covered: 0 };
  for (let first = 0, end = needed; first + needed <= ranks.length; first++) {
    const [from, to] = [ranks[first]!, ranks[first + needed - 1]!];
    while (end < ranks.length && ranks[end]! <= to) end++;
    const gain = best.to - best.from - (to - from) || end - first - best.covered;
    if (gain > 0) best = { from, to, covered: end - first };
  }
  const { from, to, covered } = best;
  const drawsAt = (rank: number): number => ranks.lastIndexOf(rank) - ranks.indexOf(rank) + 1;
  const [top, bottom] = [drawsAt(from), drawsAt(to)];
  if (Math.min(top, bottom) >= 2 * (covered - needed)) return [from, to];
  const shorter: [number, number] = top < bottom ? [from + 1, to] : [from, to - 1];
  const overstatesFirst = shorter[1] === 1;
  const understatesFirst = from === 1 && shorter[0] === 2 && top > ranks.length - needed;
  return overstatesFirst || understatesFirst ? [from, to] : shorter;
}

export function rankSpreadOf(
  games: Games,
  standings: Pick<Standings, "order" | "strengths">,
  chain: Chain,
): RankSpread {
  const { size } = games;
  const affordable = Math.floor(WORK / (games.score.length + WORK_PER_IMAGE * size));
  const draws = Math.min(DRAWS.most, Math.max(DRAWS.least, affordable));
  const ranks = drawRanks(chain, size, draws);
  const spread = { best: new Float64Array(size), from: new Int32Array(size), to: new Int32Array(size), draws };
  for (const images of alikeImages(games, standings)) {
    const pooled = new Int32Array(images.length * draws);
    images.forEach((image, index) => pooled.set(ranks.subarray(image * draws, (image + 1) * draws), index * draws));
    const [from, to] = intervalOf(pooled.sort());
    const best = (pooled.lastIndexOf(1) + 1) / pooled.length;
    for (const image of images) [spread.best[image], spread.from[image], spread.to[image]] = [best, from, to];
  }
  return spread;
}
