import { cpSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { filesUnder } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, rulingsIn, teamOn } from "../../testing/team.ts";

const SPLIT = [
  [0, 1, "split"],
  [0, 2, "a"],
  [1, 2, "a"],
];

const CYCLE = [
  [0, 1, "a"],
  [1, 2, "a"],
  [2, 0, "a"],
];

/** Copies a work folder now. The result puts that copy in its place, as `rsync --delete` does. */
function backUp({ workDir }) {
  const copy = scratch();
  cpSync(workDir, copy, { recursive: true });
  return () => {
    for (const name of readdirSync(workDir)) rmSync(path.join(workDir, name), { recursive: true });
    cpSync(copy, workDir, { recursive: true });
  };
}

async function scene(games) {
  const team = await teamOn(games, 1);
  const { lead, id, folder, single } = team;
  const hash = (number) => folder.images[number].sha256;
  await lead.see({ images: folder.images.map(({ sha256 }) => ({ url: `/batches/${id}/images/${sha256}` })) });
  const overwrite = backUp(folder);
  const settled = async () => single.runtime.batches.saved(await single.runtime.batches.open(id));
  return {
    ...team,
    ann: team.reviewers[0],
    settled,
    overwrite: () => settled().then(overwrite),
    rule: (x, y, pick) =>
      lead.call(pick ? "PUT" : "DELETE", `/batches/${id}/pairs/${hash(x)}/${hash(y)}/ruling`, { pick }),
    lost: async () => (await lead.get(`/batches/${id}`)).lostRulings,
    choose: async (method) => (await lead.call(method, `/batches/${id}/lost-rulings`)).rulings,
    peoplesRows: () => folder.rows("matches.jsonl").filter(({ review }) => review),
  };
}

test("lost rulings are counted, not asked again, and put back as they were", async () => {
  const { ann, lead, id, folder, overwrite, rule, lost, choose, peoplesRows } = await scene([...SPLIT, [2, 3, "a"]]);
  await answer(ann, id, [1, 0]);
  await rule(0, 3, "left");
  await rule(1, 2, "tie");
  await rule(1, 2, null);
  const [rows, { subject }] = [peoplesRows().slice(0, 2), await lead.ranking(id)];
  expect(await lost()).toBe(0);
  await overwrite();

  expect(await lost()).toBe(2);
  const files = filesUnder(folder.root);
  expect(await ann.post(`/batches/${id}/tasks`)).toMatchObject({ task: null, progress: { disputed: 1 } });
  expect(filesUnder(folder.root)).toEqual(files);

  expect([await choose("POST"), await choose("POST"), await choose("DELETE")]).toEqual([2, 0, 0]);
  expect(peoplesRows()).toEqual(rows);
  expect([await lost(), (await lead.ranking(id)).subject]).toEqual([0, subject]);
});

test("a batch with lost rulings is neither ready nor accepted automatically", async () => {
  const { lead, id, single, overwrite, rule, choose } = await scene([[0, 1, "a"]]);
  await rule(0, 1, "right");
  await overwrite();
  await lead.call("PATCH", "/signoff-settings", { autoAccept: true });
  const listing = await lead.get(`/batches/${id}`);
  expect([listing.state, listing.stage]).not.toContain("ready");
  expect((await lead.get("/contact-sheet")).batches).toEqual([]);
  // As if it had been listed just before its files were replaced.
  single.runtime.autoAccept.consider({ ...listing, stage: "ready" });
  await single.runtime.autoAccept.idle();
  expect((await lead.get(`/batches/${id}`)).signoff).toBeNull();
  await lead.call("PATCH", "/signoff-settings", { autoAccept: false });
  await choose("DELETE");
  expect(await lead.get(`/batches/${id}`)).toMatchObject({ state: "ready" });
});

test("letting them go asks the questions again, also after a restart", async () => {
  const { ann, id, folder, single, overwrite, choose } = await scene(SPLIT);
  await answer(ann, id, [1, 0]);
  await overwrite();
  expect([await choose("DELETE"), await choose("DELETE"), await choose("POST")]).toEqual([1, 0, 0]);
  expect(await ann.take(id)).toMatchObject({ kind: "pair" });
  expect(rulingsIn(folder)).toEqual([]);
  await single.runtime.close();
  const again = await startApi(folder.root, { dataDir: single.dataDir });
  expect(await again.get(`/batches/${id}`)).toMatchObject({ lostRulings: 0 });
});

test("old votes are not written again behind the lead's back", async () => {
  const { ann, lead, id, folder, overwrite, rule, lost, choose } = await scene(SPLIT);
  await answer(ann, id, [1, 0]);
  await rule(0, 1, "left");
  await overwrite();
  for (const method of ["PUT", "DELETE"]) await lead.call(method, `/people/${ann.id}/exclusion`);
  expect([rulingsIn(folder), await lost()]).toEqual([[], 1]);
  await choose("POST");
  expect(rulingsIn(folder)).toEqual(["1.bmp", "0.bmp"]);
  await rule(0, 1, null);
  expect(rulingsIn(folder).at(-1)).toBe("1.bmp");
});

test("what was decided or undone since stands", async () => {
  const { ann, lead, id, folder, overwrite, rule, lost, choose } = await scene(SPLIT);
  const task = await answer(ann, id, [1, 0]);
  await rule(0, 2, "right");
  await rule(1, 2, "right");
  await overwrite();
  expect(await lost()).toBe(3);
  await rule(0, 2, "left");
  await ann.undo(task);
  expect(await choose("POST")).toBe(2);
  expect(rulingsIn(folder)).toEqual(["0.bmp", "1.bmp", "2.bmp", "withdrawn"]);
  expect((await lead.ranking(id)).abstained).toHaveLength(1);
});

test("an older copy loses a withdrawal too", async () => {
  const { ann, id, folder, settled, rule, lost, choose } = await scene(SPLIT);
  await answer(ann, id, [1, 0]);
  await settled();
  const overwrite = backUp(folder);
  await rule(0, 1, null);
  await settled().then(overwrite);
  expect([await lost(), await choose("POST")]).toEqual([1, 1]);
  expect(rulingsIn(folder)).toEqual(["1.bmp", "withdrawn"]);
});

test.each([
  ["an order", [2, 1, 0], 3],
  ["an acceptance", { accept: true }, 1],
])("%s of a cycle is lost and put back", async (_name, opinion, count) => {
  const { ann, lead, id, overwrite, lost, choose } = await scene(CYCLE);
  await answer(ann, id, opinion);
  const { subject } = await lead.ranking(id);
  await overwrite();
  for (const method of ["PUT", "DELETE"]) await lead.call(method, `/people/${ann.id}/exclusion`);
  expect(await ann.post(`/batches/${id}/tasks`)).toMatchObject({ task: null, progress: { disputed: 1 } });
  expect([await lost(), await choose("POST")]).toEqual([count, count]);
  expect(await lead.get(`/batches/${id}`)).toMatchObject({ openCycles: 0, lostRulings: 0 });
  expect((await lead.ranking(id)).subject).toBe(subject);
});

test("rulings on images that have left the batch are not lost", async () => {
  const { lead, id, folder, overwrite, rule, lost } = await scene(SPLIT);
  await rule(0, 2, "right");
  await overwrite();
  await lead.post(`/batches/${id}/images/${folder.images[2].sha256}/retire`);
  expect(await lost()).toBe(0);
});

test("a folder's earlier rulings are copied at its first write, and missed at the next start", async () => {
  const { ann, id, folder, single } = await scene(SPLIT);
  const overwrite = backUp(folder);
  await answer(ann, id, [1, 0]);
  await single.runtime.close();
  rmSync(folder.file("review.jsonl"));

  const first = await startApi(folder.root);
  expect(await first.runtime.db.lineCopy.count()).toBe(0);
  await first.call("PUT", `/batches/${first.id}/goal`, { kind: "everything" });
  await first.runtime.close();
  overwrite();
  const second = await startApi(folder.root, { dataDir: first.dataDir });
  expect(await second.get(`/batches/${first.id}`)).toMatchObject({ lostRulings: 1 });
  await second.post(`/batches/${first.id}/lost-rulings`);
  expect(rulingsIn(folder)).toEqual(["1.bmp"]);
});
