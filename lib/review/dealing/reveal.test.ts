import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { numberOf, writeBatch } from "../../testing/batch.ts";
import { difference, noise } from "../../testing/images.ts";
import { scratch } from "../../testing/scratch.ts";

async function dealt() {
  const folder = writeBatch(scratch(), [
    [0, 1, "split"],
    [0, 2, "a"],
    [1, 2, "a"],
  ]);
  mkdirSync(folder.file("pairs"));
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  const composite = (order) => folder.file(`pairs/${folder.pairs[0].pair}-order${order}.png`);
  return { api, task, composite, reveal: () => api.get(`/tasks/${task.id}/reveal`) };
}

test("a task is blind before its vote, and again after an undo", async () => {
  const { api, task, reveal } = await dealt();
  await expectRefusal(reveal(), 403, "blind");
  await expectRefusal(api.get(`/tasks/${task.id}/composites/0`), 403, "blind");
  await api.vote(task, { pick: "left", note: "sharper" });
  for (const route of ["/answers", `/batches/${api.id}/answers`]) {
    expect(await api.get(route)).toEqual({ answers: [{ task, vote: { pick: "left", note: "sharper" } }] });
  }
  await api.undo(task);
  await expectRefusal(reveal(), 403, "blind");
  expect(await api.get(`/batches/${api.id}/answers`)).toEqual({ answers: [] });
});

test("it names the files and the judge's picks by position, and says what the vote moved", async () => {
  const { api, task, reveal } = await dealt();
  const [leader, second] = (await api.ranking(api.id)).ranking.map(({ file }) => parseInt(file));
  const at = (number) => task.images.findIndex((image) => numberOf(image) === number);

  await api.vote(task, voteFor(task, [second, leader]));
  const overturned = await reveal();
  expect(overturned).toMatchObject({ ruled: true, moved: 2, newLeader: true });
  expect(overturned.images[at(second)]).toEqual({ file: `${second}.bmp`, rankBefore: 2, rankAfter: 1 });
  expect(overturned.orders).toMatchObject([
    { order: "1", shown: [at(0), at(1)], composite: null, looks: [{ winner: at(0), judge: "scripted" }] },
    { order: "2", shown: [at(1), at(0)], composite: null, looks: [{ winner: at(1), judge: "scripted" }] },
  ]);

  await api.vote(task, voteFor(task, [leader, second]));
  expect(await reveal()).toMatchObject({ ruled: true, moved: 0, newLeader: false });
});

test("a composite is the judge's own pixels, re-encoded, and never a file from outside the served folder", async () => {
  const { api, task, composite, reveal } = await dealt();
  const png = await noise(40, 20).png().toBuffer();
  const outside = path.join(scratch(), "outside.png");
  writeFileSync(composite(1), Buffer.concat([png, Buffer.from("trailing text")]));
  writeFileSync(outside, png);
  symlinkSync(outside, composite(2));
  await api.vote(task, { pick: "tie" });

  const [first, second] = (await reveal()).orders;
  const served = Buffer.from(await (await api.raw("GET", first.composite)).arrayBuffer());
  expect(await difference(served, png)).toBe(0);
  expect(served.includes("trailing text")).toBe(false);
  expect(second.composite).toBeNull();
  await expectRefusal(api.get(`/tasks/${task.id}/composites/1`), 404, "unknown-image");
});
