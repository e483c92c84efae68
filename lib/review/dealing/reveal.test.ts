import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { numberOf, writeBatch } from "../../testing/batch.ts";
import { jsonLines, writeFiles } from "../../testing/cli.ts";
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
  expect(overturned.images[at(second)]).toEqual({
    file: `${second}.bmp`,
    source: `${second}`,
    tags: {},
    rankBefore: 2,
    rankAfter: 1,
  });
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

test("tags show after a vote and on an image's page, and nowhere in a task", async () => {
  const root = scratch();
  const rows = [0, 1].map((number) => ({ file_name: `${number}.bmp`, model: `secret-${number}`, seed: number }));
  const batch = writeBatch(root, [[0, 1, "split"]], { verdict: { tags: { category: "secret-kind" } } });
  writeFiles(root, { "metadata.jsonl": jsonLines(rows) });
  const api = await startApi(root);
  const deal = await api.post(`/batches/${api.id}/tasks`);
  expect(JSON.stringify(deal)).not.toContain("secret");

  await api.see(deal.task);
  await api.vote(deal.task, { pick: "left" });
  const left = numberOf(deal.task.images[0]);
  const tagged = { source: `secret-${left}`, tags: { model: `secret-${left}`, seed: left } };
  expect((await api.get(`/tasks/${deal.task.id}/reveal`)).images[0]).toMatchObject(tagged);
  expect(await api.get(`/batches/${api.id}/images/${batch.images[left].sha256}/record`)).toMatchObject({
    ...tagged,
    batchTags: { category: "secret-kind" },
  });
});
