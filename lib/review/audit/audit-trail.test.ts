import { cpSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { openDatabase } from "../../db/database.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, startTeam, teamOn } from "../../testing/team.ts";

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

const sentences = async (client, query = "") =>
  (await client.get(`/audit?${query}`)).entries.map(({ sentence }) => sentence).reverse();

const look = (client, id, { images }) =>
  client.see({ images: images.map(({ sha256 }) => ({ url: `/batches/${id}/images/${sha256}` })) });

test("the trail is filtered by person, image and pair, and its thumbnails show nobody an image", async () => {
  const { lead, reviewers, id, folder, db } = await teamOn(SPLIT, 1);
  const [zero, one, two] = folder.images.map(({ sha256 }) => sha256);
  await answer(reviewers[0], id, [1, 0]);
  const [vote] = (await lead.get("/audit")).entries;
  expect(vote).toMatchObject({ type: "vote.cast", action: "Vote", actor: { name: "r0" }, batchId: id });
  expect(JSON.parse(vote.detail)).toMatchObject({ task: expect.any(String), pick: expect.any(String) });
  const images = vote.parts.flatMap(({ image }) => image ?? []);
  expect(images).toMatchObject([folder.images[1], folder.images[0]]);
  expect((await lead.raw("GET", `${images[0].url}?size=thumb`)).status).toBe(200);
  expect(await db.showing.count({ where: { userId: lead.id } })).toBe(0);

  await look(lead, id, folder);
  await lead.call("PUT", `/batches/${id}/pairs/${two}/${one}/ruling`, { pick: "right" });
  await lead.signOff(id);
  await lead.call("DELETE", `/people/${reviewers[0].id}`);
  const [chose, ruled, accepted] = ["r0 chose 1 over 0", "lead ruled that 1 beats 2", "lead accepted 1"];
  expect(await sentences(lead, `image=${one}`)).toEqual([chose, ruled, accepted]);
  expect(await sentences(lead, `image=${one}&person=${lead.id}&batch=${id}`)).toEqual([ruled, accepted]);
  expect(await sentences(lead, `image=${one}&batch=another`)).toEqual([]);
  expect(await sentences(lead, `image=${one}&before=${vote.id + 1}`)).toEqual([chose]);
  expect(await sentences(lead, `pair=${one},${zero}`)).toEqual([chose]);
  expect(await sentences(lead, `pair=${folder.pairs[2].pair}`)).toEqual([ruled]);
  expect(await sentences(lead, `pair=${one},${zero}&image=${two}`)).toEqual([]);
  expect(await sentences(lead, `person=${reviewers[0].id}`)).toEqual([chose]);
  for (const query of ["pair=fox", "image=fox", "batch=a%00"])
    await expectRefusal(lead.get(`/audit?${query}`), 400, "invalid");
});

test("a page opens no batch, and still names the images of one that is gone", async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "foxes"), SPLIT);
  const api = await startApi(root);
  await answer(api, api.id, [0, 1]);
  await api.runtime.close();
  rmSync(folder.root, { recursive: true });
  const again = await startApi(root, { dataDir: api.dataDir });
  const open = vi.spyOn(again.runtime.batches, "open");
  expect((await again.get("/audit")).entries).toMatchObject([
    { sentence: "lead chose 0 over 1", batchName: null, formerBatchName: "foxes" },
  ]);
  expect(open).not.toHaveBeenCalled();
});

test("automatic acceptance has an entry", async () => {
  const folder = writeBatch(scratch(), [[0, 1, "a"]]);
  const api = await startApi(folder.root);
  await api.call("PATCH", "/signoff-settings", { autoAccept: true });
  await expect
    .poll(async () => (await api.get("/batches")) && sentences(api), { timeout: 20_000 })
    .toEqual(["lead switched automatic acceptance on for all batches", "Tiebreak accepted 0 automatically"]);
});

test("a vote takes one transaction", async () => {
  const api = await startApi(writeBatch(scratch(), SPLIT).root);
  const task = await api.take(api.id);
  const transaction = vi.spyOn(api.runtime.db.sql, "transaction");
  await api.vote(task, voteFor(task));
  expect(transaction).toHaveBeenCalledTimes(1);
});

test("acts that reached the folder and not the database are caught up, once", async () => {
  const folder = writeBatch(scratch(), CYCLE);
  const team = await startTeam(folder.root, ["r0"]);
  const { id, lead, single } = team;
  const [zero, one, two] = folder.images.map(({ sha256 }) => sha256);
  await team.reviewers[0].take(id);
  await look(lead, id, folder);
  const pair = `/batches/${id}/pairs/${one}/${zero}/ruling`;
  const cycle = `/batches/${id}/cycles/${zero}/${one}/${two}/ruling`;
  const acts = [
    [() => lead.call("PUT", cycle, { accept: true }), "lead ruled that the cycle of 0, 1 and 2 stays as it is"],
    [() => lead.call("PUT", cycle, { order: [2, 0, 1] }), "lead ruled that 2 comes first, 0 second and 1 third"],
    [() => lead.call("PUT", pair, { pick: "left" }), "lead ruled that 1 beats 0"],
    [() => lead.signOff(id, { result: "sent back" }), "lead sent the batch back for new images"],
    [() => lead.post(`/batches/${id}/reopen`), "lead reopened the batch for round 2"],
    [() => lead.signOff(id), "lead accepted 2"],
  ];
  // As far as the database can tell, the server dies after each append.
  const { changes } = single.runtime;
  const record = changes.record.bind(changes);
  vi.spyOn(changes, "record").mockImplementation(async (change, alongside) =>
    change.events.length > 0 ? true : record(change, alongside),
  );
  for (const [act] of acts) await act();
  expect(await sentences(lead, `batch=${id}&image=${two}`)).not.toContain("lead accepted 2");
  await single.runtime.close();

  for (let start = 0; start < 2; start++) {
    const again = await startApi(folder.root, { dataDir: single.dataDir });
    await again.ranking(id);
    expect((await sentences(again, `batch=${id}&person=${lead.id}`)).sort()).toEqual(
      acts.map(([, words]) => words).sort(),
    );
    await again.runtime.close();
  }
});

test.skipIf(process.env.WITH_POSTGRES)("the release's entries read as sentences, and none is repeated", async () => {
  const root = scratch();
  cpSync(path.resolve(import.meta.dirname, "../../../e2e/fixtures/release-0.1"), root, { recursive: true });
  const [directory, dataDir] = [path.join(root, "batch"), path.join(root, "data")];
  // The release's id for the batch follows from its path, which is another one here.
  const { id } = await startApi(directory);
  const db = await openDatabase(dataDir);
  for (const table of [db.task, db.showing]) await table.updateMany({ data: { batchId: id } });
  await db.auditEntry.updateMany({ where: { batchId: { not: null } }, data: { batchId: id } });
  await db.$disconnect();

  const api = await startApi(directory, { dataDir });
  await api.post(`/batches/${id}/reopen`);
  expect(await sentences(api)).toEqual([
    "lead became the first lead",
    "lead invited somebody to join as a reviewer",
    "reviewer joined the team as a reviewer",
    "lead made the API token “pipeline”",
    "lead set the reviewers for all batches to everyone",
    "lead set the goal for the batch to the top 2",
    "reviewer chose 1 over 0",
    "reviewer undid their answer on 1 and 0",
    "reviewer chose 0 over 1",
    "reviewer chose 4 over 5",
    "reviewer put 2 first, 3 second and 4 third",
    "lead wrote a major finding on 5",
    "lead said that 0 passes the check “snow”",
    "lead sent the batch back for new images",
    "lead reopened the batch",
    "lead accepted the batch",
    "lead reopened the batch for round 3",
  ]);
  expect(await sentences(api, "pair=05eb994c18b6")).toHaveLength(3);
});
