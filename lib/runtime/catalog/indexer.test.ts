import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

async function ruled() {
  const folder = writeBatch(scratch(), SPLIT);
  const judges = readFileSync(folder.file("matches.jsonl"));
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [1]));
  await api.ranking(api.id);
  return { folder, api, overwrite: () => writeFileSync(folder.file("matches.jsonl"), judges) };
}

test("a server puts back the rulings that the judge's copy overwrote, with nobody asking", async () => {
  const { folder, overwrite } = await ruled();
  const rows = folder.rows("matches.jsonl");
  overwrite();
  await expect.poll(() => folder.rows("matches.jsonl")).toEqual(rows);
});

test.skipIf(process.getuid?.() === 0)("a read-only batch is left as it is, and reads rightly", async () => {
  const { folder, api, overwrite } = await ruled();
  overwrite();
  chmodSync(folder.workDir, 0o555);
  onTestFinished(() => chmodSync(folder.workDir, 0o755));
  const before = filesUnder(folder.root);
  expect((await api.get("/batches")).batches).toMatchObject([{ openPairs: 0, readOnly: true, error: null }]);
  expect(filesUnder(folder.root)).toEqual(before);
});
