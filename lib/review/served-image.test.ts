import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { expectRefusal, startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { rulingsIn } from "../testing/team.ts";

async function dealt() {
  const folder = writeBatch(scratch(), [[0, 1, "split"]]);
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  const file = path.join(folder.root, "1.bmp");
  return { folder, api, file, bytes: readFileSync(file), vote: () => api.vote(task, { pick: "tie", seq: 1 }) };
}

test.each([
  ["cut short", (file, bytes) => writeFileSync(file, bytes.subarray(0, 20))],
  ["removed", (file) => rmSync(file)],
])("a vote that comes while a copy has %s its image is taken", async (_how, begin) => {
  const { folder, api, file, bytes, vote } = await dealt();
  begin(file, bytes);
  expect((await api.ranking(api.id)).warnings).toHaveLength(1);
  await Promise.all([vote(), setTimeout(300).then(() => writeFileSync(file, bytes))]);
  expect(rulingsIn(folder)).toEqual(["tie"]);
});

test("during a long copy a vote gets a failure that passes, and is taken when it is sent again", async () => {
  const { folder, file, bytes, vote } = await dealt();
  writeFileSync(file, "");
  const copying = setInterval(() => appendFileSync(file, "x"), 50);
  onTestFinished(() => clearInterval(copying));
  await expectRefusal(vote(), 503, "image-changing");
  expect(rulingsIn(folder)).toEqual([]);
  clearInterval(copying);
  writeFileSync(file, bytes);
  await vote();
  expect(rulingsIn(folder)).toEqual(["tie"]);
});
