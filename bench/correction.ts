// Usage: npm run bench correction -- [--runs 1000]
// On MT-Bench (Zheng et al. 2023; CC BY 4.0): how near a study's answers come to the experts' shares.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../lib/agreement/group-by.ts";
import { drawPairs } from "../lib/leaderboard/draw.ts";
import { leaderboard, type Leaderboard } from "../lib/leaderboard/leaderboard.ts";
import { select } from "../lib/leaderboard/selection.ts";
import { sum } from "../lib/leaderboard/statistics/meetings.ts";
import type { StudyBatch } from "../lib/leaderboard/tally.ts";
import { randomOf } from "./support/judged-cases.ts";

const { values } = parseArgs({ options: { runs: { type: "string", default: "1000" } }, strict: false });
const RUNS = Number(values.runs);
const DATA = path.resolve(import.meta.dirname, "../../shared/data/judgements");
const [MOST_POINTS, COVERED] = [4.1, [0.93, 0.97] as const];

interface Row {
  question_id: number;
  turn: number;
  model_a: string;
  model_b: string;
  winner: string;
}

/** Two models in alphabetical order, with the first one's share by the judge and by each expert. */
interface Compared {
  models: string[];
  judge: number;
  votes: number[];
}

const rowsOf = (name: string): Row[] =>
  readFileSync(path.join(DATA, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Row);
const modelsOf = (row: Row): string[] => [row.model_a, row.model_b].sort();
const keyOf = (row: Row): string => [row.question_id, row.turn, ...modelsOf(row)].join(" ");
const scoreOf = (row: Row): number =>
  row.winner.startsWith("tie")
    ? 0.5
    : Number((row.winner === "model_a" ? row.model_a : row.model_b) === modelsOf(row)[0]);
const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;

function readPrompts(): Compared[][] {
  const votes = groupBy(rowsOf("mtbench-human.jsonl"), keyOf);
  const prompts = groupBy(rowsOf("mtbench-gpt4-pair.jsonl"), (row) => `${row.question_id} ${row.turn}`);
  return [...prompts.values()].map((rows) =>
    rows.map((row) => ({
      models: modelsOf(row),
      judge: scoreOf(row),
      votes: votes.get(keyOf(row))?.map(scoreOf) ?? [],
    })),
  );
}

function expertsShare(prompts: readonly Compared[][], model: string): number {
  const voted = prompts.flat().filter(({ models, votes }) => models.includes(model) && votes.length > 0);
  return mean(voted.map(({ models, votes }) => (models[0] === model ? mean(votes) : 1 - mean(votes))));
}

/** Other stand-in images in each run, and so another draw. A pair on which no expert voted is skipped. */
function run(prompts: readonly Compared[][], seed: number, answers: number, withJudge: boolean): Leaderboard {
  const random = randomOf(`correction ${seed}`);
  const models = [...new Set(prompts[0]!.flatMap((pair) => pair.models))];
  const hash = (): string =>
    Math.floor(random() * 2 ** 32)
      .toString(16)
      .padStart(8, "0");
  const batches = prompts.map((pairs, prompt): StudyBatch => {
    const tallied = pairs.map(({ models: [a, b], judge }) => ({ a: models.indexOf(a!), b: models.indexOf(b!), judge }));
    const images = models.map((model) => ({ sha256: hash(), tags: { model } }));
    return { name: String(prompt), tags: {}, images, pairs: withJudge ? tallied : [], answers: [] };
  });
  const comparedAt = ({ name }: StudyBatch, a: number, b: number): Compared =>
    prompts[Number(name)]!.find((pair) => pair.models.includes(models[a]!) && pair.models.includes(models[b]!))!;
  const drawn = drawPairs(select(batches, {}), answers, ({ batch, a, b }) =>
    comparedAt(batch, a, b).votes.length > 0 ? 0 : Infinity,
  );
  for (const { batch, a, b } of drawn) {
    const { votes, models: names } = comparedAt(batch, a, b);
    const vote = votes[Math.floor(random() * votes.length)]!;
    batch.answers.push({ a, b, score: names[0] === models[a] ? vote : 1 - vote, tag: "model", depth: 1 });
  }
  return leaderboard(batches);
}

function measure(prompts: readonly Compared[][], what: string, answers: number, withJudge: boolean): object {
  const boards = Array.from({ length: answers > 0 ? RUNS : 1 }, (_, seed) => run(prompts, seed, answers, withJudge));
  const truth = new Map(boards[0]!.rows.map(({ source }) => [source, expertsShare(prompts, source)]));
  const figures = boards.flatMap(({ rows }) =>
    rows.map((row) => ({ ...(row.people ?? row.judge)!, is: truth.get(row.source)! })),
  );
  const off = 100 * Math.sqrt(mean(figures.map(({ share, is }) => (share - is) ** 2)));
  const covered = mean(figures.map(({ interval: [low, high], is }) => Number(low <= is && is <= high)));
  const narrower = boards.flatMap((board) => board.narrower ?? []);
  const isMet = off <= MOST_POINTS && covered >= COVERED[0] && covered <= COVERED[1];
  return {
    estimate: what,
    "points off": Number(off.toFixed(2)),
    covered: `${(100 * covered).toFixed(1)}%`,
    ...(answers === 200 && withJudge && { "4.1 points, 93 to 97%": isMet ? "met" : "MISSED" }),
    ...(answers > 0 && {
      "widest ±": Number((100 * mean(narrower.map(({ reach }) => reach))).toFixed(1)),
      promises: `±${(100 * mean(narrower.map(({ target }) => target))).toFixed(1)} after ${narrower[0]!.answers} more`,
    }),
  };
}

if (existsSync(DATA)) {
  const prompts = readPrompts();
  console.table([
    measure(prompts, "the judge alone", 0, true),
    measure(prompts, "200 answers alone", 200, false),
    measure(prompts, "200 answers, correcting the judge", 200, true),
    measure(prompts, "360 answers, correcting the judge", 360, true),
  ]);
  console.log(
    `The root mean square over ${RUNS} runs and the six models, against the shares of each pair's mean vote.`,
  );
} else {
  console.log(`Skipped: MT-Bench's files are not in ${DATA}.`);
}
