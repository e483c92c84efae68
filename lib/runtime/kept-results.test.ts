import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../testing/scratch.ts";
import { KeptResults } from "./kept-results.ts";

const games = (score) => ({ score: Float64Array.of(1, score) });

test("a result is used again only for the same input and the same code", async () => {
  const folder = scratch();
  let runs = 0;
  const ask = (code, input) => new KeptResults(folder, Buffer.from(code)).of(input, async () => Int32Array.of(++runs));
  expect(await ask("old", games(0))).toEqual(Int32Array.of(1));
  expect(await ask("old", games(0))).toEqual(Int32Array.of(1));
  expect(await ask("old", games(0.5))).toEqual(Int32Array.of(2));
  expect(await ask("new", games(0))).toEqual(Int32Array.of(3));
  for (const name of readdirSync(folder)) writeFileSync(path.join(folder, name), "cut short");
  expect(await ask("old", games(0))).toEqual(Int32Array.of(4));
});

test("old results are removed, and a folder that cannot be made only costs the time", async () => {
  const folder = scratch();
  const results = new KeptResults(folder, Buffer.alloc(0));
  for (let input = 0; input < 100; input++) await results.of(input, async () => input);
  expect(readdirSync(folder).length).toBeLessThan(80);
  expect(await results.of(99, async () => "run again")).toBe(99);
  const underFile = path.join(folder, readdirSync(folder)[0], "results");
  expect(await new KeptResults(underFile, Buffer.alloc(0)).of(1, async () => "run")).toBe("run");
});
