import { expect, test } from "vitest";
import { fitStrengths } from "../ranking/strengths.ts";
import { answering, imageHash, runStudy, simulatedStudy } from "../testing/simulated-study.ts";
import { drawPairs } from "./draw.ts";
import { leaderboard } from "./leaderboard.ts";
import { select } from "./selection.ts";
import { ENOUGH, evidenceOf } from "./statistics/apart.ts";
import { reachOf } from "./statistics/student.ts";

/** Each game is `[a, b, judge, votes]`, with images by their place in `models`. */
function batch(name, models, games, tags = {}) {
  const images = models.map((model, place) => ({ sha256: imageHash(name, place), tags: { model } }));
  return {
    name: String(name),
    tags,
    images,
    pairs: games.map(([a, b, judge, votes]) => ({ a, b, judge, votes })),
    answers: [],
  };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const rowOf = (board, source) => board.rows.find((row) => row.source === source);
const widthOf = ({ interval: [low, high] }) => high - low;

test("a share is of the comparisons with other sources, and every imported vote is one", () => {
  const games = [
    [0, 1, 1],
    [0, 2, 0.5, { a: 3, b: 1, tie: 0 }],
    [1, 2, 1, { a: 0, b: 0, tie: 1 }],
  ];
  const { rows, counts, headToHead } = leaderboard([batch(1, ["x", "x", "y"], games), batch(2, ["z"], [])]);
  expect(counts).toEqual({ judge: 2, imported: 5, drawn: 0 });
  expect(rows).toMatchObject([
    {
      source: "x",
      judge: { share: 0.75 },
      people: { share: 0.7, basis: "imported", ratingInterval: null },
      missing: 1,
    },
    { source: "y", judge: { share: 0.25 } },
    { source: "z", judge: null, people: null },
  ]);
  expect(headToHead).toEqual([
    { source: "x", rival: "y", judge: { share: 0.75, comparisons: 2 }, people: { share: 0.7, comparisons: 5 } },
  ]);
});

test("ratings are the textbook's, and put a source with weak rivals in its place", () => {
  const met = (name, models, wins) => times(200, (n) => batch(`${name}${n}`, models, [[0, 1, Number(n < wins)]]));
  const batches = [...met("a", ["strong", "middle"], 120), ...met("b", ["middle", "weak"], 180)];
  const board = leaderboard(batches);
  expect(board.rows.map(({ source, judge }) => [source, judge.share])).toEqual([
    ["strong", 0.6],
    ["middle", 0.65],
    ["weak", 0.1],
  ]);
  const games = batches.map(({ images, pairs }) => ({
    a: images[0].tags.model,
    b: images[1].tags.model,
    score: pairs[0].judge,
  }));
  const { strengths } = fitStrengths(games, { prior: 0, maxRounds: 10_000 });
  for (const { source, judge } of board.rows)
    expect(Math.abs(judge.rating - 1000 - 400 * Math.log10(strengths.get(source)))).toBeLessThan(5);
});

test("votes that share a prompt narrow an interval no more than one does, and set nothing apart", () => {
  const study = (prompts, votes) =>
    leaderboard(
      times(prompts, (n) =>
        batch(n, ["x", "y"], [[0, 1, undefined, { a: n % 10 < 7 ? votes : 0, b: n % 10 < 7 ? 0 : votes, tie: 0 }]]),
      ),
    );
  const [few, repeated, many] = [study(10, 1), study(10, 50), study(500, 1)];
  expect(repeated.rows[0].people.interval).toEqual(few.rows[0].people.interval);
  expect(repeated).toMatchObject({ leader: null, rows: [{ rank: 1, levelWith: ["y"] }, { rank: 1 }] });
  expect(many).toMatchObject({ leader: "x", rows: [{ rank: 1 }, { rank: 2, levelWith: [] }] });
  // Wilson's interval for 350 of 500 is 0.658 to 0.739.
  expect(widthOf(many.rows[0].people)).toBeCloseTo(0.081, 2);
});

test("a clean sweep keeps an interval, and is apart after ten prompts", () => {
  const sweep = (prompts) => leaderboard(times(prompts, (n) => batch(n, ["x", "y"], [[0, 1, 1]])));
  expect([sweep(9).leader, sweep(10).leader]).toEqual([null, "x"]);
  expect(sweep(11).rows[0].judge.interval[0]).toBeCloseTo(0.69, 1);
  expect(widthOf(sweep(1).rows[0].judge)).toBeGreaterThan(0.9);
});

test("sources that never met, nor had a rival in common, stay level", () => {
  const board = leaderboard(times(200, (n) => batch(n, n % 2 ? ["a", "b"] : ["c", "d"], [[0, 1, 1]])));
  expect(rowOf(board, "a").levelWith.sort()).toEqual(["c", "d"]);
  expect(board.leader).toBeNull();
});

test("of all runs of 3,000 fair coins, under 5% ever reach the test's bound", () => {
  // The chance of each number of heads, among the runs that have not stopped.
  let going = [1];
  let stopped = 0;
  for (let tosses = 1; tosses <= 3000; tosses++) {
    going = times(tosses + 1, (heads) => {
      const chance = ((going[heads] ?? 0) + (going[heads - 1] ?? 0)) / 2;
      if (chance === 0 || evidenceOf(tosses, 2 * heads - tosses, tosses) < ENOUGH) return chance;
      stopped += chance;
      return 0;
    });
  }
  expect(stopped).toBeGreaterThan(0.04);
  expect(stopped).toBeLessThan(0.05);
});

test("Student's quantiles are the table's", () => {
  expect([5, 10, 30].map((degrees) => Number(reachOf(degrees).toFixed(2)))).toEqual([2.57, 2.23, 2.04]);
});

test("answers take a biased judge's figure to people's, with intervals that cover it", () => {
  const rows = times(200, (seed) => {
    const study = simulatedStudy({ strengths: [0, 0, 0], prompts: 100, spread: 1.5, judgeBias: 2 }, seed);
    Array.from(answering(study, 120));
    return rowOf(leaderboard(study.batches), "s0");
  });
  const mean = (valueOf) => rows.reduce((total, row) => total + valueOf(row), 0) / rows.length;
  expect(mean(({ judge }) => judge.share)).toBeGreaterThan(0.75);
  expect(Math.abs(mean(({ people }) => people.share) - 0.5)).toBeLessThan(0.015);
  expect(mean(({ people: { interval } }) => interval[0] < 0.5 && 0.5 < interval[1])).toBeGreaterThan(0.91);
  expect(
    mean(({ people: { ratingInterval } }) => ratingInterval[0] < 1000 && 1000 < ratingInterval[1]),
  ).toBeGreaterThan(0.91);
});

test("a simulated study names a clear winner", () => {
  expect(runStudy(simulatedStudy({ strengths: [2, 0, 0], prompts: 100 }, 1), 300).leader).toBe("s0");
});

test("folders that were sampled at different rates weigh as their pairs do, and others not at all", () => {
  const folder = (name, answered, score) =>
    times(40, (n) => {
      const answers = n < answered ? [{ a: 0, b: 1, score, tag: "model", depth: 1 }] : [];
      return { ...batch(`${name}/${n}`, ["x", "y"], []), answers };
    });
  const board = leaderboard([...folder("often", 40, 1), ...folder("seldom", 10, 0), ...folder("never", 0, 0)]);
  expect(board.rows[0].people.share).toBeCloseTo(0.5);
  expect(board).toMatchObject({ prompts: 120, sample: { prompts: 80, pairs: 80 } });
});

test("each pair is as likely to be drawn as any other, whatever its batch's size", () => {
  const drawn = times(2000, (run) => {
    const batches = [batch(`small ${run}`, ["x", "y"], []), batch(`large ${run}`, ["x", "x", "y", "y"], [])];
    const [
      {
        batch: { name },
        a,
        b,
      },
    ] = drawPairs(select(batches, {}), 1);
    return `${name[0]}${a}${b}`;
  });
  expect([...new Set(drawn)].sort()).toEqual(["l02", "l03", "l12", "l13", "s01"]);
  for (const pair of new Set(drawn))
    expect(Math.abs(drawn.filter((other) => other === pair).length - 400)).toBeLessThan(60);
});

test("a tag of whole prompts gives groups, and too many sources are refused by name", () => {
  const batches = times(4, (n) => batch(n, ["x", "y"], [[0, 1, n % 2]], { category: n % 2 ? "Odd" : "even" }));
  expect(leaderboard(batches, { by: "category" }).groups.values).toMatchObject([
    { value: "even", rows: [{ source: "y" }, { source: "x" }] },
    { value: "Odd", rows: [{ source: "x" }, { source: "y" }] },
  ]);
  expect(leaderboard(batches, { where: ["category = odd"] }).prompts).toBe(2);
  expect(() => leaderboard(batches, { by: "constructor" })).toThrow("there are category, model");
  expect(() => leaderboard(times(60, (n) => batch(n, [`a${n}`, `b${n}`], [])))).toThrow('"model" has 120 values');
  expect(leaderboard([])).toMatchObject({ rows: [], basis: null, leader: null });
});
