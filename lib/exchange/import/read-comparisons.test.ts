import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { isTiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { zipOf } from "../../testing/zip.ts";
import { importedBytes, readComparisons } from "./read-comparisons.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const read = (text, options) => readComparisons(Buffer.from(text), options);
const triples = (reading) => reading.comparisons.map(({ left, right, winner }) => [left, right, winner]);

const cell = fc
  .string({ unit: fc.constantFrom(..."ab1 é狐,;\t|\"'#+%&\n"), minLength: 1, maxLength: 8 })
  .map((text) => text.trim())
  .filter(Boolean);
const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 12 });

test("a table reads the same however it was saved", () => {
  const saving = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
    above: fc.constantFrom([], [["Results, day 2; final"]], [["[draft] votes"], [""], ["", "", ""]], [["sep=;"]]),
    header: fc.constantFrom(
      ["left", "right", "winner"],
      [" LEFT", "Right ", "Winner"],
      ["Model A", "model_b", "winner"],
    ),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    gap: fc.constantFrom([], [[""]], [["", " ", ""]]),
    mark: fc.constantFrom("", "\uFEFF"),
  });
  fc.assert(
    fc.property(rows, saving, (data, { above, header, order, gap, mark, ...format }) => {
      const arrange = (row) => order.map((place) => row[place] ?? "extra");
      const table = [...above, arrange(header), ...data.flatMap((row) => [arrange(row), ...gap])];
      const reading = read(mark + Papa.unparse(table, format));
      expect(triples(reading)).toEqual(data);
      expect(reading.skipped).toEqual([]);
    }),
    SEEDED,
  );
});

test("JSON Lines and a JSON list read alike", () => {
  fc.assert(
    fc.property(rows, fc.constantFrom("\n", "\r\n", "\n\n", " \n"), (data, end) => {
      const records = data.map(([left, right, winner]) => ({ winner, Left: left, right, more: { a: [1] } }));
      expect(triples(read(records.map((record) => JSON.stringify(record) + end).join("")))).toEqual(data);
      expect(triples(read(JSON.stringify(records, null, 2)))).toEqual(data);
      expect(triples(read(`// by a model\n\`\`\`json\n${JSON.stringify(records)}\n\`\`\``))).toEqual(data);
    }),
    SEEDED,
  );
});

test("whatever follows a header is accounted for line by line, or refused in words", () => {
  const line = fc.string({ unit: fc.constantFrom(..."ab,,#; "), maxLength: 8 });
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const filled = lines.flatMap((text, index) => (/[^, ]/.test(text) ? [`line ${index + 2}`] : []));
      let reading;
      try {
        reading = read(["left,right,winner", ...lines].join("\n"));
      } catch (error) {
        return void expect(error.message).toMatch(/^line \d+: more cells/);
      }
      expect([...reading.comparisons, ...reading.skipped].map(({ where }) => where).sort()).toEqual(filled.sort());
    }),
    SEEDED,
  );
});

test("no input crashes a reader", () => {
  const task = fc.record({ data: fc.dictionary(fc.string(), fc.jsonValue()), annotations: fc.array(fc.jsonValue()) });
  const input = fc.oneof(
    fc.uint8Array(),
    fc.json(),
    task.map((value) => JSON.stringify([value])),
  );
  fc.assert(
    fc.property(input, (content) => {
      try {
        read(content);
      } catch (error) {
        expect(isTiebreakError(error), error.stack).toBe(true);
      }
    }),
    SEEDED,
  );
});

test.each([
  ["", "the file is empty"],
  ["im1,im2,best\na,b,a", '(it has "im1", "im2", "best"); name them with --left'],
  ["left,right,winner,Winner\na,b,left,right", 'two columns are called "winner"'],
  ['left,right,winner\n"a\nb",c,left\n"a,b,left\nc,d,left', "line 4: a quote is not closed"],
  ["left,right,winner\nfox, red.png,b,left", "line 2: more cells than the header"],
  ['{"left":"a","right":"b","winner":"a"}\n\n{"left":"a",', "line 3 is not JSON"],
  ['{"left":"a","right":"b","winner":"a"}\n{"left":"a"}', "line 2: the columns left, right and winner"],
  [Buffer.from("left,right,winner\né,b,left", "latin1"), "not UTF-8 text"],
  [zipOf([{ name: "xl/workbook.xml" }]), "a workbook"],
  [`[{"x":${"[".repeat(99)}`, "the file is nested more than 100 levels deep"],
  [`{"x":"]]\\""}\n{"x":${"[".repeat(100)}}`, "line 2 is nested more than 100 levels deep"],
])("refuses %j, and names the cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("other columns and encodings are read when named", () => {
  const bytes = Buffer.from("im1\tim2\tbest\né\tb\tb", "utf16le");
  const options = { left: "im1", right: "IM2", winner: "best", encoding: "utf-16le" };
  expect(triples(readComparisons(bytes, options))).toEqual([["é", "b", "b"]]);
  const western = Buffer.from("left,right,winner\nfox\x92s,\x80,left", "latin1");
  expect(triples(readComparisons(western, { encoding: "windows-1252" }))).toEqual([["fox’s", "€", "left"]]);
});

test("a Markdown table reads as any other", () => {
  const reading = read("| left | right | winner |\n|:---|---|--:|\n| a | b | left |");
  expect(triples(reading)).toEqual([["a", "b", "left"]]);
});

test("Label Studio: every annotation is a row, and the fields' names say which was on the left", () => {
  const annotation = (selected) => ({ completed_by: 4, result: [{ type: "pairwise", value: { selected } }] });
  const data = { prompt: "a fox", image2: "b.png", image1: "a.png" };
  const reading = read(
    JSON.stringify([
      { id: 1, data, annotations: [annotation("right"), { ...annotation("left"), was_cancelled: true }] },
      { id: 2, data, annotations: [] },
    ]),
  );
  expect(reading.comparisons).toEqual([
    { where: "task 1", left: "a.png", right: "b.png", winner: "right", by: "4" },
    { where: "task 1", left: "a.png", right: "b.png", winner: "", by: "4" },
  ]);
  expect(reading.skipped).toEqual([{ where: "task 2", cause: "no annotation" }]);

  const unordered = JSON.stringify({ data: { old: "a.png", new: "b.png" }, annotations: [annotation("left")] });
  expect(() => read(unordered)).toThrow("say with --left and --right");
  expect(() => read(unordered, { left: "new" })).toThrow("give both --left and --right");
  expect(triples(read(unordered, { left: "old", right: "new" }))).toEqual([["a.png", "b.png", "left"]]);
});

test("a file past a limit is refused", async () => {
  expect(() => read(`left,right,winner\n${"a,b,a\n".repeat(LIMITS.rowsPerImport + 1)}`)).toThrow("more than");
  expect(() => read(`left,right,winner${"\n".repeat(LIMITS.linesPerImport)}`)).toThrow("lines");
  // Cut short, so that only counting before parsing can give this cause.
  expect(() => read(`[${"{},".repeat(LIMITS.rowsPerImport + 1)}`)).toThrow("more than");
  const chunk = Buffer.alloc(1024 * 1024);
  async function* endless() {
    for (;;) yield chunk;
  }
  await expect(importedBytes(endless())).rejects.toMatchObject({ kind: "too-large" });
});
