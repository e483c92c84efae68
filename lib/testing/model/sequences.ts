import fc from "fast-check";

/** How often each action is tried. */
const EVERYTHING = {
  answer: 26,
  deal: 8,
  vote: 10,
  revise: 7,
  remark: 4,
  insist: 4,
  undo: 6,
  resend: 5,
  skip: 3,
  expire: 3,
  rulePair: 6,
  ruleCycle: 5,
  takeBack: 7,
  importVotes: 3,
  importAgain: 2,
  exclude: 6,
  changeRule: 4,
  signOff: 2,
  reopen: 14,
  look: 4,
  secondJudge: 2,
  addImage: 1,
  retire: 2,
  restart: 1,
  move: 1,
  overwrite: 2,
  compare: 2,
};

/** Dense in what the rules are about: a question is answered, ruled, revised and taken back many times over. */
const CONTESTED = {
  answer: 20,
  deal: 8,
  vote: 10,
  revise: 10,
  remark: 2,
  insist: 5,
  undo: 5,
  resend: 2,
  skip: 5,
  expire: 4,
  rulePair: 7,
  ruleCycle: 10,
  takeBack: 14,
  importVotes: 3,
  importAgain: 1,
  exclude: 5,
  changeRule: 5,
};

/** Without fast-check's liking for the ends of a range, which here would only repeat two choices. */
const upTo = (max: number) => fc.noBias(fc.nat(max));
const among = <Thing>(things: Thing[]) => upTo(things.length - 1).map((at) => things[at]);

const stepBy = (weights: Record<string, number>) =>
  fc.record({
    action: among(Object.entries(weights).flatMap(([action, weight]) => Array(weight).fill(action))),
    who: upTo(3),
    which: upTo(59),
    how: upTo(65),
    noted: fc.boolean(),
    variant: fc.boolean(),
  });

const stepsBy = (weights: Record<string, number>) =>
  fc.array(fc.noShrink(stepBy(weights)), { maxLength: 40, size: "max" });

const PAIRS = [
  [0, 1],
  [0, 2],
  [0, 3],
  [1, 2],
  [1, 3],
  [2, 3],
];
const anyResult = among(["a", "a", "a", "b", "b", "split", "split", "split", "tie", "half", "unjudged", "absent"]);
/** The cycles 012 and 013, which share a pair. */
const twoCycles = fc.tuple(...["a", "b", "b", "a", "a"].map((how) => fc.constant(how)), anyResult);

const games = fc
  .oneof(twoCycles, fc.tuple(...PAIRS.map(() => anyResult)))
  .map((results) => PAIRS.map((pair, at) => [...pair, results[at]]).filter(([, , how]) => how !== "absent"));

/** A judged batch of four images, its settings, and what then happens to it. A failure shrinks by losing steps. */
export const sequences = fc.record({
  games: fc.noShrink(games),
  goal: among([{ kind: "winner" }, { kind: "winner" }, { kind: "top", k: 2 }, { kind: "everything" }]),
  rule: among(["one", "agreement"]),
  steps: fc.noBias(
    fc.oneof({ arbitrary: stepsBy(EVERYTHING), weight: 3 }, { arbitrary: stepsBy(CONTESTED), weight: 2 }),
  ),
});
