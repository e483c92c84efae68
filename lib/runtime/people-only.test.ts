import { copyFileSync, existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../testing/api-client.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { filesUnder, writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";

function plainFolder(root, size) {
  const folder = writeBatch(root, [], { size });
  rmSync(folder.workDir, { recursive: true });
  return folder;
}

async function answerAll(api, id) {
  let asked = 0;
  for (let task; (task = await api.take(id)); asked++) await api.vote(task, voteFor(task));
  return asked;
}

test("people find the best of nine images in about a knockout's questions, and sign it off", async () => {
  const root = scratch();
  const folder = plainFolder(path.join(root, "shoot"), 9);
  writeBatch(path.join(root, "judged"), [[0, 1, "a"]]);
  const images = filesUnder(folder.root);
  const api = await startApi(root);
  const { folders } = await api.get("/folders");
  expect(folders).toMatchObject([{ name: "shoot", images: 9 }]);
  expect(existsSync(folder.workDir)).toBe(false);

  const { id } = await api.post(`/folders/${folders[0].id}/batch`, { brief: "a fox" });
  expect(await api.get(`/batches/${id}`)).toMatchObject({ state: "open", brief: "a fox", images: 9 });
  expect(await answerAll(api, id)).toBeLessThanOrEqual(12);
  expect((await api.signOff(id)).signoff.chosen).toEqual(["0.bmp"]);
  expect(folder.plainRanking()[0].file).toBe("0.bmp");
  expect(filesUnder(folder.root)).toMatchObject(images);
  expect((await api.get("/folders")).folders).toEqual([]);
});

test("a batch with items but no pairs can be put in order, and one with looks is refused", async () => {
  const root = scratch();
  rmSync(writeBatch(path.join(root, "items"), [], { size: 6 }).file("pairs.jsonl"));
  writeBatch(path.join(root, "judged"), [[0, 1, "a"]]);
  const api = await startApi(root);
  const ids = Object.fromEntries((await api.get("/batches")).batches.map(({ name, id }) => [name, id]));
  await api.post(`/folders/${ids.items}/batch`, { goal: { kind: "everything" } });
  await answerAll(api, ids.items);
  expect((await api.ranking(ids.items)).ranking.map(({ file }) => Number.parseInt(file))).toEqual([0, 1, 2, 3, 4, 5]);
  await expectRefusal(api.post(`/folders/${ids.judged}/batch`), 409, "judged");
  await expectRefusal(api.post("/folders/nowhere/batch"), 404, "unknown-batch");
});

test("copies, broken files and links out of the served folder are left out by name", async () => {
  const { root } = plainFolder(scratch(), 2);
  copyFileSync(path.join(root, "0.bmp"), path.join(root, "copy.bmp"));
  writeFileSync(path.join(root, "cut.png"), "no image");
  symlinkSync(path.join(plainFolder(scratch(), 5).root, "4.bmp"), path.join(root, "link.bmp"));
  const api = await startApi(root);
  const { images, warnings } = await api.post(`/folders/${(await api.get("/folders")).folders[0].id}/batch`);
  expect(images).toBe(2);
  expect(warnings.map((warning) => warning.split(" ")[0])).toEqual(["copy.bmp", "cut.png", "link.bmp"]);
});

test("a folder whose work folder is a link is not offered, since its batch would be written elsewhere", async () => {
  const folder = plainFolder(scratch(), 3);
  symlinkSync(scratch(), folder.workDir, "junction");
  const api = await startApi(folder.root);
  expect((await api.get("/folders")).folders).toEqual([]);
});

test("begin makes the batch from the command line, adds new images when run again, and needs two", async () => {
  const folder = plainFolder(scratch(), 1);
  const run = async (...args) => (await tiebreak(folder.root, ...args)).json;
  expect((await run("begin", ".")).error).toContain("needs at least two different images");
  expect(existsSync(folder.workDir)).toBe(false);
  plainFolder(folder.root, 4);
  expect(await run("begin", ".", "--goal", "top-2", "--brief", "é")).toMatchObject({
    images: 4,
    goal: { k: 2 },
    ok: true,
  });
  copyFileSync(path.join(plainFolder(scratch(), 5).root, "4.bmp"), path.join(folder.root, "late.bmp"));
  expect(await run("begin", ".")).toMatchObject({ images: 5, goal: { k: 2 } });
  expect(folder.rows("pairs.jsonl")).toHaveLength(3);
  expect(await run("status", ".")).toMatchObject({ settled: false, waiting: 3 });
  expect(await run("verdict", "validate", ".")).toMatchObject({ valid: true });
});

test("begin and import make no work folder beside those of another name", async () => {
  const { root } = writeBatch(scratch(), [[0, 1, "split"]], { work: "first" });
  writeFileSync(path.join(root, "votes.csv"), "left,right,winner\n0.bmp,1.bmp,left");
  expect((await tiebreak(root, "begin", ".")).json.error).toContain("a judge has already");
  writeBatch(root, [[0, 1, "split"]], { work: "second" });
  expect((await tiebreak(root, "import", "votes.csv", "--into", ".")).json.error).toContain("several work folders");
  expect(existsSync(path.join(root, "artwright"))).toBe(false);
});
