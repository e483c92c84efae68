import { sha256 } from "../contract/digest.ts";
import { drawPairs } from "../leaderboard/draw.ts";
import { leaderboard } from "../leaderboard/leaderboard.ts";
import { select } from "../leaderboard/selection.ts";
import { ApartTest } from "../leaderboard/statistics/apart.ts";
import { Evidence, PromptMeetings, type Meeting } from "../leaderboard/statistics/meetings.ts";
import type { StudyBatch, TalliedPair } from "../leaderboard/tally.ts";
import { Dice } from "../triage/certainty/dice.ts";

export interface StudyModel {
  /** Of each source, in log-odds. */
  strengths: readonly number[];
  prompts: number;
  /** How far a source's quality varies from prompt to prompt, in log-odds. */
  spread?: number;
  imagesEach?: number;
  /** What the judge adds to the first source's quality. Without it there is no judge. */
  judgeBias?: number;
}

interface SimulatedStudy {
  batches: StudyBatch[];
  /** What a person says: image a's share. */
  answer(batch: StudyBatch, a: number, b: number): number;
}

const logistic = (difference: number): number => 1 / (1 + Math.exp(-difference));

/** The judge and people each toss a coin weighted by the two images' qualities. Sources are called s0, s1 and so on. */
export function simulatedStudy(model: StudyModel, seed: number): SimulatedStudy {
  const { strengths, prompts, spread = 0, imagesEach = 1, judgeBias } = model;
  const dice = new Dice(parseInt(sha256(`study ${seed}`).slice(0, 7), 16));
  const qualities = new Map<StudyBatch, number[]>();
  const toss = (difference: number): number => Number(dice.uniform() < logistic(difference));
  const hash = (): string =>
    Math.floor(dice.uniform() * 2 ** 16)
      .toString(16)
      .padStart(4, "0");
  const batches = Array.from({ length: prompts }, (_, prompt) => {
    const onPrompt = strengths.map((strength) => strength + spread * dice.normal());
    const sources = [...strengths.keys()].flatMap((source) => new Array<number>(imagesEach).fill(source));
    const judged = sources.map((source) => onPrompt[source]! + (source === 0 ? (judgeBias ?? 0) : 0));
    const pairs: TalliedPair[] = [];
    for (let b = 1; judgeBias !== undefined && b < sources.length; b++) {
      for (let a = 0; a < b; a++) pairs.push({ a, b, judge: toss(3 * (judged[a]! - judged[b]!)) });
    }
    const images = sources.map((source) => ({ sha256: hash() + hash(), tags: { model: `s${source}` } }));
    const batch = { name: `p${prompt}`, tags: {}, images, pairs, answers: [] };
    qualities.set(
      batch,
      sources.map((source) => onPrompt[source]!),
    );
    return batch;
  });
  return { batches, answer: (batch, a, b) => toss(qualities.get(batch)![a]! - qualities.get(batch)![b]!) };
}

/** Deals as a server does, and yields after each answer. Once every pair is asked, another reviewer begins again. */
export function* answering({ batches, answer }: SimulatedStudy, budget: number): Generator<StudyBatch> {
  const order = drawPairs(select(batches, {}), budget);
  for (let asked = 0; asked < budget; asked++) {
    const { batch, a, b } = order[asked % order.length]!;
    batch.answers.push({ a, b, score: answer(batch, a, b), tag: "model", depth: 1 });
    yield batch;
  }
}

/** The test wants a lead of over 3 standard errors, so a study in which nobody has this much is not worth the work. */
const WORTH_TESTING = 1.5;

/** Looks after every answer. The whole leaderboard is worked out only when its test has some source ahead of all. */
export function runStudy(study: SimulatedStudy, budget: number): { leader: string | null; answers: number } {
  const { sources, batches } = select(study.batches, {});
  const sourcesOf = new Map(batches.map(({ batch, sourceOf }) => [batch, sourceOf]));
  const prompts = new Map<StudyBatch, Meeting[]>();
  const all = [...sources.keys()];
  const [leads, games] = [all.map(() => 0), all.map(() => 0)];
  let answers = 0;
  for (const batch of answering(study, budget)) {
    answers++;
    const [meetings, sourceOf] = [new PromptMeetings(sources.length), sourcesOf.get(batch)!];
    for (const { a, b, score } of batch.answers) meetings.add(sourceOf[a]!, sourceOf[b]!, 1, score);
    prompts.set(batch, meetings.take());
    const { a, b, score } = batch.answers.at(-1)!;
    leads[sourceOf[a]!]! += 2 * score - 1;
    leads[sourceOf[b]!]! -= 2 * score - 1;
    for (const image of [a, b]) games[sourceOf[image]!]!++;
    if (all.every((source) => leads[source]! <= WORTH_TESTING * Math.sqrt(games[source]!))) continue;
    const test = new ApartTest(new Evidence(sources.length, [...prompts.values()]));
    if (!all.some((source) => all.every((other) => other === source || test.isAhead(source, other)))) continue;
    const { leader } = leaderboard(study.batches);
    if (leader !== null) return { leader, answers };
  }
  return { leader: null, answers };
}

/** A stand-in for the hash of an image. */
export const imageHash = (...parts: (string | number)[]): string => sha256(parts.join(" "));
