import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../contract/limits.ts";
import { scratch } from "../../testing/scratch.ts";
import { LineReader } from "./line-reader.ts";

function following(content) {
  const file = path.join(scratch(), "rows.jsonl");
  writeFileSync(file, content);
  const lines = [];
  const reader = new LineReader(file, {
    line: (text, number) => lines.push([number, text]),
    tooLong: (number) => lines.push([number, "too long"]),
  });
  return { file, lines, reader };
}

test("however a file arrives in pieces, each line is read once, with its number", async () => {
  const line = fc.oneof(
    fc.constant(""),
    fc.string({ unit: "grapheme" }).map((text) => JSON.stringify({ text })),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.constantFrom("\n", "\r\n"),
      fc.boolean(),
      fc.array(fc.nat(400)),
      async (rows, end, hasMark, cuts) => {
        const bytes = Buffer.from((hasMark ? "\uFEFF" : "") + rows.join(end));
        const { file, lines, reader } = following("");
        let written = 0;
        for (const cut of [...cuts.toSorted((x, y) => x - y), bytes.length]) {
          if (Math.min(cut, bytes.length) <= written) continue;
          appendFileSync(file, bytes.subarray(written, (written = cut)));
          expect(await reader.read()).toBe("grown");
        }
        expect(lines).toEqual(rows.flatMap((row, index) => (row ? [[index + 1, row]] : [])));
        expect(reader.halfWritten).toBeNull();
      },
    ),
    { seed: 6 },
  );
});

test("a half-written line is reported, and read once it is finished", async () => {
  const { file, lines, reader } = following('{"n": 1}\n{"n"');
  await reader.read();
  expect(reader.halfWritten).toMatchObject({ number: 2 });
  appendFileSync(file, ": 2}\n");
  await reader.read();
  expect(lines.at(-1)).toEqual([2, '{"n": 2}']);
});

test("a line past the limit is passed over, and the lines after it are read", async () => {
  const { lines, reader } = following(`1\n${"x".repeat(3 * LIMITS.bytesPerLine)}\n3\n`);
  await reader.read();
  expect(lines).toEqual([
    [1, "1"],
    [2, "too long"],
    [3, "3"],
  ]);
});

test.each([
  ["cut short", (file) => writeFileSync(file, "{}\n")],
  ["rewritten longer", (file) => writeFileSync(file, '{"m": 1}\n{"m": 2}\n{}\n')],
  ["given a row straight after an unterminated one", (file) => appendFileSync(file, "{}\n")],
  ["renamed over", (file) => [writeFileSync(`${file}~`, '{"n": 1}\n{"n": 2}\n{}\n'), renameSync(`${file}~`, file)]],
])("a file that was %s is another one", async (_how, change) => {
  const { file, reader } = following('{"n": 1}\n{"n": 2}');
  await reader.read();
  change(file);
  expect(await reader.read()).toBe("replaced");
});
