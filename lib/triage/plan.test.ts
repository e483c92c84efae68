import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { standingsOf } from "../ranking/standings.ts";
import { fitGames } from "../ranking/strengths.ts";
import { everyPair, situation } from "../testing/situation.ts";
import { fieldOf, topOf } from "./field.ts";
import { planOf } from "./plan.ts";
import { quickFit } from "./quick-fit.ts";

const sorted = (question) => question.toSorted((x, y) => x - y);
const plan = (games, goal) => planOf(situation(games, goal));

describe("a round robin", () => {
  test("is certain while only the tail is open, which is still listed", () => {
    const result = plan(everyPair(6, { "3 4": "split", "4 5": "split" }));
    expect(result).toMatchObject({ met: "certain", needed: [], top: [0], decisive: { pairs: 0 } });
    expect(result.abstained).toHaveLength(2);
  });

  test("asks the pair on which the winner hangs, though it is last in the file", () => {
    const games = everyPair(8, { "0 1": "split", "5 6": "split", "6 7": "split" }).reverse();
    const result = plan(games);
    expect(result).toMatchObject({ met: null, decisive: { pairs: 1 }, mayBeLast: true });
    expect(result.needed.map(sorted)).toEqual([[0, 1]]);
  });

  test("is only likely if the leader could lose, but would have to lose to the weakest", () => {
    const result = plan(everyPair(16, { "0 14": "split", "0 15": "split", "1 2": "split" }));
    expect(result.top).toEqual([0]);
    expect(result.met).toBe("likely");
    expect(result.kept).toBeGreaterThanOrEqual(0.95);
  });

  test("follows the goal: the line of the top 3, or everything", () => {
    const games = everyPair(8, { "2 3": "split", "6 7": "split" });
    expect(plan(games).met).toBe("certain");
    expect(plan(games, { kind: "top", k: 3 }).needed.map(sorted)).toEqual([[2, 3]]);
    expect(plan(games, { kind: "top", k: 4 }).met).toBe("certain");
    expect(plan(games, { kind: "top", k: 80 }).met).toBe("certain");
    expect(plan(games, { kind: "everything" }).needed).toHaveLength(2);
  });

  test("hangs on a cycle at the top, but not on one at the bottom", () => {
    expect(plan(everyPair(6, { "0 2": "b" }))).toMatchObject({ met: null, decisive: { cycles: 1 } });
    expect(plan(everyPair(6, { "3 5": "b" }))).toMatchObject({ met: "certain", openCycles: 1 });
  });

  test("asks first the cycles that one reversal would break together", () => {
    const { cycles } = plan(everyPair(12, { "2 4": "b", "6 11": "b" }));
    expect(cycles).toHaveLength(5);
    for (const cycle of cycles.slice(0, 4)) expect(cycle).toEqual(expect.arrayContaining([6, 11]));
  });

  test("ends in a dead heat when people rule the leaders level", () => {
    expect(plan(everyPair(4, { "0 1": "level" }))).toMatchObject({
      met: "certain",
      level: [expect.anything(), expect.anything()],
    });
  });

  test("is not settled while the judge has hardly looked, and then asks waiting pairs", () => {
    const games = everyPair(8).map(([a, b, how], game) => [a, b, game < 2 ? how : "waiting"]);
    const result = plan(games);
    expect(result.met).toBeNull();
    expect(result.decisive.unplayed).toBe(result.needed.length);
  });
});

describe("a sparse batch", () => {
  test("lets the leaders of groups that never met play each other, with finite strengths", () => {
    const games = [
      [0, 1, "a"],
      [0, 2, "a"],
      [3, 4, "a"],
      [3, 5, "a"],
    ];
    expect([...fieldOf(situation(games)).rating].every(Number.isFinite)).toBe(true);
    expect(plan(games).needed.map(sorted)).toEqual([[0, 3]]);
    expect(plan([...games, [0, 3, "a"]])).toMatchObject({ met: "certain", top: [0] });
  });

  test("is certain only after every answer has been tried", () => {
    expect(
      plan([
        [0, 1, "a"],
        [0, 2, "a"],
        [0, 3, "a"],
        [2, 3, "split"],
      ]).met,
    ).toBe("certain");
    expect(
      plan([
        [0, 1, "split"],
        [0, 2, "a"],
        [1, 3, "a"],
      ]).met,
    ).toBeNull();
  });

  test("has nothing to settle without pairs", () => {
    expect(plan([])).toMatchObject({ met: "certain", top: [], needed: [] });
    expect(plan([], { kind: "everything" }).met).toBe("certain");
  });
});

const batches = fc.integer({ min: 2, max: 7 }).chain((size) => {
  const pairs = everyPair(size);
  const hows = fc.array(fc.constantFrom("a", "a", "b", "split", "level", "waiting", null), {
    minLength: pairs.length,
    maxLength: pairs.length,
  });
  return fc
    .tuple(hows, fc.boolean())
    .map(([drawn, isFull]) => pairs.flatMap(([a, b], at) => (drawn[at] || isFull ? [[a, b, drawn[at] ?? "a"]] : [])));
});
const goals = fc.constantFrom({ kind: "winner" }, { kind: "top", k: 2 }, { kind: "top", k: 3 });
const answers = fc.infiniteStream(fc.constantFrom("a", "b", "level"));
const isOpen = (how) => how === "split" || how === "waiting";

test("what is certain survives any answers", () => {
  let certain = 0;
  const property = fc.property(batches, goals, answers, (games, goal, stream) => {
    const { met, top } = plan(games, goal);
    if (met !== "certain" || !games.some(([, , how]) => isOpen(how))) return;
    certain++;
    for (let tried = 0; tried < 10; tried++) {
      const after = situation(games.map(([a, b, how]) => [a, b, isOpen(how) ? stream.next().value : how]));
      const { strengths, order } = standingsOf(after.games, after.hashes);
      expect(sorted(topOf(strengths, order, Math.min(order.length, goal.k ?? 1)))).toEqual(sorted(top));
    }
  });
  fc.assert(property, { numRuns: 400, seed: 1 });
  expect(certain).toBeGreaterThan(20);
});

test("whatever people answer, nothing is asked twice and the goal is met in the end", () => {
  const property = fc.property(
    batches,
    fc.oneof(goals, fc.constant({ kind: "everything" })),
    answers,
    (start, goal, stream) => {
      let games = start;
      const accepted = [];
      const asked = new Set();
      for (let next; (next = planOf(situation(games, goal, accepted))).met === null;) {
        const question = sorted(next.needed[0]);
        expect(asked).not.toContain(`${question}`);
        asked.add(`${question}`);
        if (question.length === 3) accepted.push(question);
        else games = [...games.filter(([a, b]) => `${[a, b]}` !== `${question}`), [...question, stream.next().value]];
      }
    },
  );
  fc.assert(property, { numRuns: 150, seed: 1 });
});

test("the quick fit of a large batch finds the contract's strengths, and its plan is repeatable", () => {
  const games = everyPair(120)
    .filter(([a, b]) => (a * 7 + b * 13) % 5 === 0)
    .map(([a, b]) => [a, b, ["b", "split", "a", "a", "a", "a", "a"][(a + b * b) % 7]]);
  const field = fieldOf(situation(games));
  const exact = fitGames(field.games, { maxRounds: 20_000 }).strengths;
  quickFit(field.schedule, field.points).forEach((strength, image) =>
    expect(strength / exact[image]).toBeCloseTo(1, 3),
  );
  expect(plan(games)).toEqual(plan(games));
});

test("the estimate for images that nobody has compared is the length of their knockout", () => {
  const ring = Array.from({ length: 16 }, (_, image) => [image, (image + 1) % 16, "waiting"]);
  expect(plan(ring).answersLeft).toBe(15);
});
