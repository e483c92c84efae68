import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { sha256 } from "../../lib/contract/digest.ts";
import type { Side } from "../../lib/contract/rows.ts";
import { logistic } from "../../lib/ranking/logistic.ts";

/** A batch to be reviewed. Images are numbers. */
export interface Case {
  size: number;
  /** Each pair with the winners of the judge's two looks; none if there is no judge. */
  pairs: { a: number; b: number; looks: (Side | null)[] }[];
  /** What a person says, and would say again: x's share of the game, or null where nobody is on record. */
  answer(x: number, y: number): number | null;
  /** The true qualities, where they are known. */
  quality?: number[];
}

export interface Model {
  size: number;
  /** Each image has about this many games; by default it meets every other. */
  gamesEach?: number;
  judge?: number;
  person?: number;
}

const LOOK_TIES = 0.04;
const FIRST_POSITION_LEAN = 0.9;

export function randomOf(seed: string): () => number {
  const generator = xoroshiro128plus(Number.parseInt(sha256(seed).slice(0, 7), 16));
  // The first numbers after a small seed are far from random.
  generator.jump();
  return () => uniformFloat64(generator);
}

export function shuffled<Entry>(entries: readonly Entry[], random: () => number): Entry[] {
  const keyed = entries.map((entry) => ({ entry, key: random() }));
  return keyed.sort((x, y) => x.key - y.key).map(({ entry }) => entry);
}

function pairings({ size, gamesEach }: Model, random: () => number): [number, number][] {
  const images = Array.from({ length: size }, (_, image) => image);
  if (gamesEach === undefined) return images.flatMap((a) => images.slice(a + 1).map((b): [number, number] => [a, b]));
  const pairs = new Map<number, [number, number]>();
  for (let round = 0; round < gamesEach; round++) {
    const drawn = shuffled(images, random);
    for (let at = 1; at < size; at += 2) {
      const [a, b] = [drawn[at - 1]!, drawn[at]!];
      pairs.set(Math.min(a, b) * size + Math.max(a, b), [a, b]);
    }
  }
  return [...pairs.values()];
}

/** A judge that leans to the first position, and a person who is sharper and does not. */
export function simulated(model: Model, seed: string): Case {
  const { size, judge = 2, person = 3 } = model;
  const random = randomOf(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const quality = Array.from({ length: size }, normal);
  const look = (a: number, b: number, lean: number): Side | null =>
    random() < LOOK_TIES ? null : random() < logistic(judge * (quality[a]! - quality[b]!) + lean) ? "a" : "b";
  const pairs = pairings(model, random).map(([a, b]) => ({
    a,
    b,
    looks: [look(a, b, FIRST_POSITION_LEAN), look(a, b, -FIRST_POSITION_LEAN)],
  }));
  // By pair, so that the answers do not depend on the order in which a policy asks.
  const answer = (x: number, y: number): number => {
    if (x > y) return 1 - answer(y, x);
    const luck = Number.parseInt(sha256(`${seed} ${x} ${y}`).slice(0, 8), 16) / 2 ** 32;
    return Number(luck < logistic(person * (quality[x]! - quality[y]!)));
  };
  return { size, pairs, answer, quality };
}

interface MtBenchRow {
  model_a: string;
  model_b: string;
  question_id: number;
  turn: number;
  winner: string;
}

const JUDGEMENTS = path.resolve(import.meta.dirname, "../../../shared/data/judgements");

function roundRobinsIn(name: string): Map<string, MtBenchRow[]> {
  const groups = new Map<string, MtBenchRow[]>();
  for (const line of readFileSync(path.join(JUDGEMENTS, name), "utf8").trim().split("\n")) {
    const row = JSON.parse(line) as MtBenchRow;
    const key = `${row.question_id} ${row.turn}`;
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return groups;
}

const MT_BENCH_LOOKS: Record<string, (Side | null)[]> = {
  model_a: ["a", "a"],
  model_b: ["b", "b"],
  tie: [null, null],
  "tie (inconsistent)": ["a", "b"],
};

/** GPT-4's round robins, answered by the experts' majority (MT-Bench, Zheng et al. 2023). Null without the data. */
export function mtBench(): Case[] | null {
  if (!existsSync(JUDGEMENTS)) return null;
  const experts = roundRobinsIn("mtbench-human.jsonl");
  return [...roundRobinsIn("mtbench-gpt4-pair.jsonl")].map(([key, rows]) => {
    const models = [...new Set(rows.flatMap((row) => [row.model_a, row.model_b]))];
    const answer = (x: number, y: number): number | null => {
      const names = [models[x], models[y]];
      const votes = (experts.get(key) ?? []).filter(
        (row) => names.includes(row.model_a) && names.includes(row.model_b),
      );
      const winners = votes.map((row) =>
        row.winner === "model_a" || row.winner === "model_b" ? row[row.winner] : null,
      );
      const [forX = 0, forY = 0] = names.map((name) => winners.filter((winner) => winner === name).length);
      return votes.length === 0 ? null : (Math.sign(forX - forY) + 1) / 2;
    };
    const pairs = rows.map((row) => ({
      a: models.indexOf(row.model_a),
      b: models.indexOf(row.model_b),
      looks: MT_BENCH_LOOKS[row.winner]!,
    }));
    return { size: models.length, pairs, answer };
  });
}
