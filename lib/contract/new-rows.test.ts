import { expect, test } from "vitest";
import { formatLine } from "./new-rows.ts";

test("a line holds nothing at which Python's splitlines would cut it, and reads back the same", () => {
  const note = "a\nb\rc\vd\fe\x1cf\x1dg\x1eh\u0085i\u2028j\\\u2029k, é";
  const row = { review: { note, [note]: [note] } };
  const line = formatLine(row);
  expect([...line].filter((character) => "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029".includes(character))).toEqual(["\n"]);
  expect(line).toContain("é");
  expect(JSON.parse(line)).toEqual(row);
});
