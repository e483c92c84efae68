import fc from "fast-check";
import { expect, test } from "vitest";
import { validateVerdict } from "./validate.ts";
import { itemId, newItems, newVerdict } from "./verdict.ts";

const hashOf = (file) => (file.endsWith("here.png") ? "abc" : null);

test("a new draft is valid", () => {
  expect(validateVerdict(newVerdict(), hashOf)).toEqual([]);
});

test("names what is missing, in order", () => {
  expect(validateVerdict({}, hashOf)).toEqual([
    ...["artwright", "kind", "rubric", "judge", "items", "status"].map((key) => `missing ${key}`),
    "kind must be one of pairwise, brief-fit, critique, pixel",
    "status is draft or final",
  ]);
});

test("lists every other problem in the contract's order and words", () => {
  const verdict = {
    ...newVerdict(),
    items: [
      { id: "A" },
      { id: "B", file: "C:here.png", sha256: "abc" },
      { id: "C", file: "here.png", sha256: "other" },
      { id: "D", file: "sub\\gone.png" },
    ],
    fit: [
      { id: "Z", verdict: "fits" },
      { id: "B", verdict: "DOES NOT FIT", hard_fails: [] },
    ],
    fixes: [{ id: "B", channel: "magic" }],
    ranking: [{ file: "here.png" }],
    score: 0,
    score_anchors: [],
  };
  expect(validateVerdict(verdict, hashOf)).toEqual([
    "item without id or file",
    "item B: paths are relative with forward slashes",
    "item C: file changed since the verdict (sha256 differs)",
    "item D: paths are relative with forward slashes",
    "item D: sub\\gone.png not found",
    "fit verdict must be one of FITS, FITS WITH FIXES, DOES NOT FIT",
    "fit refers to unknown id Z",
    "DOES NOT FIT needs hard_fails",
    "fix channel must be one of prompt, setting, control, reference, inpaint, model",
    "ranking row without rank",
    "an absolute score needs score_anchors (three labelled references)",
  ]);
});

test("a value of the wrong type is a problem, never a crash", () => {
  expect(validateVerdict({ ...newVerdict(), items: "A", fit: [3] }, hashOf)).toEqual([
    "items must be a list",
    "fit entry 1 must be an object",
  ]);
  const anything = fc.oneof(
    fc.jsonValue(),
    fc.array(fc.dictionary(fc.constantFrom("id", "file", "verdict"), fc.jsonValue())),
  );
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...Object.keys(newVerdict()), "score"), anything), (verdict) =>
      validateVerdict(verdict, hashOf).every((problem) => typeof problem === "string"),
    ),
    { seed: 3 },
  );
});

test("ids run A to Z, then AA, and skip those in use", () => {
  expect([0, 25, 26, 27, 701, 702].map(itemId)).toEqual(["A", "Z", "AA", "AB", "ZZ", "AAA"]);
  expect(newItems([{ id: "B" }], [{ file: "x", sha256: "1" }])).toEqual([{ id: "C", file: "x", sha256: "1" }]);
});
