import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { RING } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";

test("in a folder with only a verdict, the games of a dead heat are unknown", async () => {
  const folder = writeBatch(scratch(), RING);
  await tiebreak(folder.root, "rank", "--write");
  for (const name of ["pairs.jsonl", "matches.jsonl"]) rmSync(folder.file(name));
  const { json } = await tiebreak(folder.root, "status", ".");
  expect(json.dead_heat.head_to_head.map(({ result }) => result)).toEqual(["unknown", "unknown", "unknown"]);
});
