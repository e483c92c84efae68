import fc from "fast-check";
import { expect, test } from "vitest";
import { formatVerdict, parseForEditing, parseVerdict } from "./verdict-text.ts";

test("keys keep their place and numbers their spelling", () => {
  const text = `{
 "status": "final",
 "caller": {
  "z": 1.0,
  "17": "seed 1.0, \\"2\\": é",
  "__proto__": 18446744073709551615,
  "3": [
   1e-07,
   -0.0
  ]
 }
}
`;
  expect(formatVerdict({ ...parseForEditing(text), status: "draft" })).toBe(text.replace("final", "draft"));
});

test("any JSON survives editing", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const text = `${JSON.stringify({ value }, null, 1)}\n`;
      expect(formatVerdict(parseForEditing(text))).toBe(text);
    }),
    { seed: 4 },
  );
});

test.each([
  ['{\n "a": 1,\n}', /^verdict.json is not JSON: .*line 3/],
  ['{\n "a": 1,\n "b": oops\n}', /^verdict.json is not JSON: .*line 3/s],
  ['{\n "a": [', /^verdict.json is not JSON: .*line 2/],
  ["[]", /must hold one JSON object/],
  ['{"artwright": "2"}', /contract version "2"/],
  [`{"a": ${"[".repeat(5000)}${"]".repeat(5000)}}`, /nested more than 100 levels/],
])("refuses what is no version-1 verdict (%#)", (text, message) => {
  expect(() => parseVerdict(text)).toThrow(message);
});

test("depth is refused before parsing, and brackets in a string do not count", () => {
  expect(() => parseVerdict(`{"x":${"[".repeat(100)}`)).toThrow("nested more than 100");
  expect(parseVerdict(`{"x":${"[".repeat(99)}"\\"[["${"]".repeat(99)}}`).x.flat(99)).toEqual(['"[[']);
});

test("a byte-order mark changes nothing", () => {
  expect(parseVerdict('\uFEFF{"brief":"a"}')).toEqual({ brief: "a" });
});
