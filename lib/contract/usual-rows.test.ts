import fc from "fast-check";
import { expect, test } from "vitest";
import { newMatchRow, newPairRow } from "./new-rows.ts";
import { matchRowSchema, pairRowSchema } from "./rows.ts";
import { isUsualLook, isUsualPair } from "./usual-rows.ts";

const image = (digit) => ({ file: `${digit}.png`, sha256: digit.repeat(64) });
const pair = newPairRow(image("1"), image("2"), { "1": "one.png", "2": "two.png" });
const look = newMatchRow(pair, "1", "a", { confidence: "low", criteria: ["read"], judge: "scripted" });

const NEAR_MISSES = [undefined, null, "", "a", "b", "1", "tie", "high", 1, 2, true, [], ["a"], ["b", "a"], [1], {}];
const values = fc.oneof(
  fc.constantFrom(...NEAR_MISSES, "f".repeat(63), "f".repeat(65), "😀".repeat(32), ["a", "b", "a"]),
  fc.jsonValue({ maxDepth: 1 }),
);

function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])]);
}

function changed(row, path, value) {
  const copy = structuredClone(row);
  path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(copy));
}

test.each([
  ["pair", isUsualPair, pairRowSchema, pair],
  ["look", isUsualLook, matchRowSchema, look],
])("a usual %s is one that its schema passes unchanged", (_name, isUsual, schema, usual) => {
  expect(isUsual(usual)).toBe(true);
  // With the schema's own keys, so that one added there must be added to the check.
  const paths = [...pathsIn(usual), ...Object.keys(schema.shape).map((key) => [key])];
  fc.assert(
    fc.property(fc.constantFrom(...paths), values, (path, value) => {
      const row = changed(usual, path, value);
      if (isUsual(row)) expect(schema.parse(row)).toEqual(row);
    }),
    { seed: 1, numRuns: 10_000 },
  );
});
