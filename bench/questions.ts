// How many questions it takes to settle a goal, by the code that the server runs, beside file order and random order.
// Usage: npx tsx bench/questions.ts [--batches 300] [--seed report] [goals] [orders] [variants] [people] [estimate]
import { parseArgs } from "node:util";
import type { Goal } from "../lib/contract/goal.ts";
import { mtBench, simulated, type Case, type Model } from "./support/judged-cases.ts";
import { review, type Method, type Reviewed } from "./support/simulated-review.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { batches: { type: "string", default: "300" }, seed: { type: "string", default: "report" } },
});
const BATCHES = Number(values.batches);
const WINNER: Goal = { kind: "winner" };
const TOP_3: Goal = { kind: "top", k: 3 };
const SPARSE: Model = { size: 200, gamesEach: 10 };

type Row = Record<string, string | number>;

function draw(model: Model, count: number = BATCHES): Case[] {
  return Array.from({ length: Math.ceil(count) }, (_, at) => simulated(model, `${values.seed} ${model.size} ${at}`));
}

function sumOf<Entry>(entries: readonly Entry[], value: (entry: Entry) => number | boolean): number {
  return entries.reduce((sum, entry) => sum + Number(value(entry)), 0);
}

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
const mean = (sum: number, count: number): number => Number((sum / count).toFixed(2));

function measure(cases: readonly Case[], method: Method): Row {
  const results = cases.map((batch) => review(batch, method));
  const total = (value: (result: Reviewed) => number | boolean): number => sumOf(results, value);
  const [asked, abstained] = [total((result) => result.asked.pairs), total((result) => result.abstained)];
  return {
    batches: cases.length,
    "abstained pairs asked": `${asked} of ${abstained}`,
    share: percent(asked, abstained),
    right: percent(
      total((result) => result.isRight),
      cases.length,
    ),
    certain: percent(
      total((result) => result.met === "certain"),
      cases.length,
    ),
    "dead heats": total((result) => result.isDeadHeat),
    "cycles each": mean(
      total((result) => result.asked.cycles),
      cases.length,
    ),
    "new pairs each": mean(
      total((result) => result.asked.unplayed),
      cases.length,
    ),
  };
}

function headline(count: number): [string, Case[], Goal][] {
  const real = mtBench();
  if (!real) console.log("MT-Bench is skipped: ../shared/data/judgements is absent.");
  const simulations: [string, Case[], Goal][] = [
    ["16, winner", draw({ size: 16 }, count), WINNER],
    ["16, top 3", draw({ size: 16 }, count), TOP_3],
    ["32, winner", draw({ size: 32 }, count), WINNER],
  ];
  return real ? [...simulations, ["MT-Bench, winner", real, WINNER]] : simulations;
}

function goals(): Record<string, Row> {
  return Object.fromEntries(headline(BATCHES).map(([name, cases, goal]) => [name, measure(cases, { goal })]));
}

/** These ask ten times as much, with a plan after each answer, so they get a fifth of the simulated batches. */
function orders(): Record<string, Row> {
  const rows: Record<string, Row> = {};
  for (const [name, cases, goal] of headline(BATCHES / 5)) {
    for (const order of ["file", "random"] as const) rows[`${name}, ${order} order`] = measure(cases, { goal, order });
  }
  return rows;
}

function variants(): Record<string, Row> {
  const sixteen = draw({ size: 16 });
  return {
    "16, winner, one ahead": measure(sixteen, { goal: WINNER, ahead: "always" }),
    "16, winner, ahead as the queue does": measure(sixteen, { goal: WINNER, ahead: "queue" }),
    "16, top 3, one ahead": measure(sixteen, { goal: TOP_3, ahead: "always" }),
    "16, winner, cycles put in order": measure(sixteen, { goal: WINNER, ordersCycles: true }),
    "16, winner, a person half as sharp": measure(draw({ size: 16, person: 1.5 }), { goal: WINNER }),
    "16, winner, a judge half as sharp": measure(draw({ size: 16, judge: 1 }), { goal: WINNER }),
    "200 sparse, winner": measure(draw(SPARSE, BATCHES / 5), { goal: WINNER }),
  };
}

/** A first round without looks, as `tiebreak begin` writes it. */
function unjudged(batch: Case): Case {
  return { ...batch, pairs: batch.pairs.map((pair) => ({ ...pair, looks: [] })) };
}

function alone(size: number, goal: Goal, person: number): Row {
  const cases = draw({ size, gamesEach: 1, person }, BATCHES / 3);
  const scored = cases.map((batch) => {
    const { asked, ranking } = review(unjudged(batch), { goal, ordersCycles: true });
    const quality = ranking.map((image) => batch.quality![image]!);
    const seats = goal.kind === "top" ? goal.k : 1;
    const bar = quality.toSorted((x, y) => y - x)[seats - 1]!;
    return {
      questions: asked.unplayed + asked.cycles,
      found: sumOf(quality.slice(0, seats), (own) => own >= bar) / seats,
      inOrder: sumOf([...quality.keys()], (at) => sumOf(quality.slice(at + 1), (lower) => lower < quality[at]!)),
    };
  });
  const pairs = (size * (size - 1)) / 2;
  return {
    questions: mean(
      sumOf(scored, ({ questions }) => questions),
      cases.length,
    ),
    "of pairs": pairs,
    "true top found": percent(
      sumOf(scored, ({ found }) => found),
      cases.length,
    ),
    "pairs in true order": percent(
      sumOf(scored, ({ inOrder }) => inOrder),
      pairs * cases.length,
    ),
  };
}

function people(): Record<string, Row> {
  const rows: Record<string, Row> = {};
  for (const [who, person] of [
    ["never errs", Infinity],
    ["as above", 3],
  ] as const) {
    rows[`16, winner, ${who}`] = alone(16, WINNER, person);
    rows[`16, top 3, ${who}`] = alone(16, TOP_3, person);
    rows[`16, everything, ${who}`] = alone(16, { kind: "everything" }, person);
  }
  return rows;
}

/** The headline's "about N more answers" before each answer, against the number that then followed. */
function estimateOf(cases: readonly Case[], goal: Goal): Row {
  const guesses = cases.flatMap((batch) => {
    const { plans } = review(batch, { goal, ordersCycles: true });
    return plans.map(({ answersLeft }, at) => ({ said: answersLeft, taken: plans.length - at }));
  });
  const share = (test: (guess: (typeof guesses)[number]) => boolean): string =>
    percent(sumOf(guesses, test), guesses.length);
  const ratios = guesses.map(({ said, taken }) => taken / said).sort((x, y) => x - y);
  return {
    estimates: guesses.length,
    "mean said": mean(
      sumOf(guesses, ({ said }) => said),
      guesses.length,
    ),
    "mean taken": mean(
      sumOf(guesses, ({ taken }) => taken),
      guesses.length,
    ),
    "median taken/said": mean(ratios[ratios.length >> 1]!, 1),
    "within 2 answers": share(({ said, taken }) => Math.abs(said - taken) <= 2),
    "within half to double": share(({ said, taken }) => taken <= 2 * said && said <= 2 * taken),
  };
}

function estimate(): Record<string, Row> {
  const others: [string, Case[], Goal][] = [
    ["60 sparse, winner", draw({ size: 60, gamesEach: 10 }, BATCHES / 5), WINNER],
    ["16, no judge, winner", draw({ size: 16, gamesEach: 1 }, BATCHES / 5).map(unjudged), WINNER],
  ];
  return Object.fromEntries(
    [...headline(BATCHES), ...others].map(([name, cases, goal]) => [name, estimateOf(cases, goal)]),
  );
}

for (const [name, part] of Object.entries({ goals, orders, variants, people, estimate })) {
  if (positionals.length === 0 || positionals.includes(name)) console.table(part());
}
