import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createApi } from "../../api/api.ts";
import { ID_FILE } from "../../folder/disk/id-file.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { idFromPath } from "./places.ts";

const idsOf = async (api) => Object.fromEntries((await api.get("/batches")).batches.map(({ name, id }) => [name, id]));
const ownSetup = async (api, id) => (await api.get(`/batches/${id}/setup`)).own;
const idIn = (root) => readFileSync(path.join(root, "artwright", ID_FILE), "utf8").trim();

/** The same games, between images that no other batch has. */
function writeOtherBatch(root) {
  const games = SPLIT.map(([a, b, how]) => [a + 20, b + 20, how]);
  return writeBatch(root, games, { verdict: { items: [] } });
}

/** A batch `one` with a setting of its own. */
async function served() {
  const root = scratch();
  const at = (name) => path.join(root, name);
  const folder = writeBatch(at("one"), SPLIT);
  const api = await startApi(root);
  await api.call("PATCH", `/batches/${api.id}/setup`, { lease: 600 });
  const restart = async (meanwhile = () => undefined, directory = root) => {
    await api.runtime.close();
    await meanwhile();
    return startApi(directory, { dataDir: api.dataDir });
  };
  return { root, at, folder, api, id: api.id, restart };
}

test("reading writes no id, a setting writes nothing else, and a vote writes it too", async () => {
  const root = scratch();
  const [one, two] = ["one", "two"].map((name) => writeBatch(path.join(root, name), SPLIT));
  const before = filesUnder(root);
  const api = await startApi(root);
  const ids = await idsOf(api);
  expect(ids).toEqual({ one: idFromPath(one.workDir), two: idFromPath(two.workDir) });
  const task = await api.take(ids.two);
  await api.ranking(ids.one);
  await (await api.raw("GET", `/batches/${ids.one}/export?format=bundle`)).arrayBuffer();
  expect(filesUnder(root)).toEqual(before);

  await api.call("PATCH", `/batches/${ids.one}/setup`, { lease: 600 });
  await api.ranking(ids.one);
  expect(filesUnder(root)).toEqual({ ...before, [path.join("one/artwright", ID_FILE)]: expect.any(String) });
  await api.vote(task, voteFor(task, [1]));
  expect([idIn(one.root), idIn(two.root)]).toEqual([ids.one, ids.two]);
});

test("a reviewer's first task outlasts a rename, and a new batch in the old place gets nothing of it", async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "one"), SPLIT);
  const api = await startApi(root);
  const task = await api.take(api.id);
  const oldOwner = await api.runtime.batches.open(api.id);
  renameSync(folder.root, path.join(root, "two"));
  writeBatch(folder.root, SPLIT);
  const before = filesUnder(folder.root);
  await expect(oldOwner.write(async () => undefined)).rejects.toMatchObject({ code: "folder-gone" });

  await api.vote(task, voteFor(task, [1]));
  expect((await api.ranking(api.id)).abstained).toEqual([]);
  expect(await api.get(`/batches/${api.id}`)).toMatchObject({ name: "two" });
  expect(idIn(path.join(root, "two"))).toBe(api.id);
  expect(filesUnder(folder.root)).toEqual(before);
  expect((await idsOf(api)).one).not.toBe(api.id);
});

describe.each(["runs", "is down"])("while the server %s", (when) => {
  const after = async ({ api, restart }, change) => (when === "runs" ? (change(), api) : restart(change));

  test("a batch that is restored at another path keeps its id, beside a twin in its old place", async () => {
    const scene = await served();
    const { at, id } = scene;
    const api = await after(scene, () => {
      cpSync(at("one"), at("restored"), { recursive: true });
      rmSync(at("one"), { recursive: true });
      writeBatch(at("one"), SPLIT);
    });
    const ids = await idsOf(api);
    expect(ids.restored).toBe(id);
    expect([await ownSetup(api, id), await ownSetup(api, ids.one)]).toEqual([{ lease: 600 }, {}]);
  });

  test("two batches that swap their names keep their ids", async () => {
    const scene = await served();
    const { at, id } = scene;
    writeBatch(at("two"), SPLIT);
    const { two } = await idsOf(scene.api);
    const api = await after(scene, () => {
      renameSync(at("one"), at("aside"));
      renameSync(at("two"), at("one"));
      renameSync(at("aside"), at("two"));
    });
    expect(await idsOf(api)).toEqual({ one: two, two: id });
  });

  test("other images in the place of a batch that is gone inherit nothing, and it is itself when it returns", async () => {
    const scene = await served();
    const away = path.join(scratch(), "away");
    const api = await after(scene, () => {
      renameSync(scene.at("one"), away);
      writeOtherBatch(scene.at("one"));
    });
    await expectRefusal(api.ranking(scene.id), 404, "unknown-batch");
    const { one } = await idsOf(api);
    expect(await ownSetup(api, one)).toEqual({});
    renameSync(away, scene.at("back"));
    expect(await idsOf(api)).toEqual({ one, back: scene.id });
  });

  test("a work folder that is overwritten by the judge's copy keeps its id", async () => {
    const scene = await served();
    const api = await after(scene, () => {
      rmSync(scene.folder.workDir, { recursive: true });
      writeBatch(scene.at("one"), [...SPLIT, [0, 7, "a"]]);
    });
    expect(await idsOf(api)).toEqual({ one: scene.id });
    expect(existsSync(scene.folder.file(ID_FILE))).toBe(false);
  });

  test("a copy gets another id, which outlasts a rename and a restart, and is written at its first decision", async () => {
    const scene = await served();
    const { at, id } = scene;
    const api = await after(scene, () => cpSync(at("one"), at("a-copy"), { recursive: true }));
    const { one, "a-copy": copy } = await idsOf(api);
    expect([one, idIn(at("a-copy")), await ownSetup(api, copy)]).toEqual([id, id, {}]);
    await api.runtime.close();
    renameSync(at("a-copy"), at("b"));
    renameSync(at("one"), at("c"));
    const again = await startApi(scene.root, { dataDir: api.dataDir });
    expect(await idsOf(again)).toEqual({ b: copy, c: id });
    await again.call("PATCH", `/batches/${copy}/setup`, { lease: 900 });
    expect(idIn(at("b"))).toBe(copy);
  });
});

test("a restored folder is recognised even if its id file is the last to arrive", async () => {
  const { at, api, id } = await served();
  rmSync(at("one"), { recursive: true });
  const restored = writeBatch(at("restored"), SPLIT);
  await idsOf(api);
  writeFileSync(restored.file(ID_FILE), `${id}\n`);
  expect(await idsOf(api)).toEqual({ restored: id });
});

test("servers of one database agree, and a copy under another directory leaves the id with the original", async () => {
  const { root, at, api, id } = await served();
  const elsewhere = scratch();
  cpSync(at("one"), path.join(elsewhere, "one"), { recursive: true });
  expect((await startApi(elsewhere, { dataDir: api.dataDir })).id).not.toBe(id);
  const second = await startApi(root, { dataDir: api.dataDir });
  cpSync(at("one"), at("copy"), { recursive: true });
  const { copy } = await idsOf(api);
  renameSync(at("copy"), at("renamed"));
  for (const server of [second, api]) expect(await idsOf(server)).toEqual({ one: id, renamed: copy });
});

test("with a new database, the original of two copies keeps the id", async () => {
  const { root, at, id } = await served();
  cpSync(at("one"), at("a-copy"), { recursive: true });
  expect((await idsOf(await startApi(root))).one).toBe(id);
});

test("a batch that was indexed before places were stored keeps its id, unless its images are others", async () => {
  const { at, api, id, folder, restart } = await served();
  writeBatch(at("two"), SPLIT);
  const { two } = await idsOf(api);
  await api.runtime.db.batchPlace.deleteMany();
  const again = await restart(() => {
    rmSync(folder.file(ID_FILE));
    rmSync(at("two"), { recursive: true });
    writeOtherBatch(at("two"));
  });
  const ids = await idsOf(again);
  expect(ids.one).toBe(id);
  expect(ids.two).not.toBe(two);
});

test.each([
  ["empty", (file) => writeFileSync(file, "")],
  ["no id", (file) => writeFileSync(file, "../../\0 mine")],
  ["another id", (file) => writeFileSync(file, "0123456789abcdef")],
  ["a link", (file, outside) => symlinkSync(outside, file)],
  ["a folder", (file) => mkdirSync(file)],
])("an id file that is %s changes nothing", async (_name, spoil) => {
  const { api, id, folder } = await served();
  const outside = path.join(scratch(), "outside");
  writeFileSync(outside, "mine");
  rmSync(folder.file(ID_FILE));
  spoil(folder.file(ID_FILE), outside);
  expect(await idsOf(api)).toEqual({ one: id });
  const task = await api.take(id);
  await api.vote(task, voteFor(task, [1]));
  expect([(await api.ranking(id)).abstained, readFileSync(outside, "utf8")]).toEqual([[], "mine"]);
});

test("neither a bundle nor an upload brings an id", async () => {
  const { at, api, id } = await served();
  const bundle = Buffer.from(await (await api.raw("GET", `/batches/${id}/export?format=bundle`)).arrayBuffer());
  expect([bundle.includes("pairs.jsonl"), bundle.includes(ID_FILE)]).toEqual([true, false]);
  const form = new FormData();
  for (const file of Object.keys(filesUnder(at("one"))))
    form.append("files", new Blob([readFileSync(path.join(at("one"), file))]), `sent/${file}`);
  rmSync(at("one"), { recursive: true });
  const response = await createApi(api.runtime)(
    new Request("http://localhost/api/v1/batches", { method: "POST", body: form }),
  );
  const [uploaded] = (await response.json()).batches;
  expect(uploaded.id).not.toBe(id);
});

test("a waiting vote becomes a ruling when its batch moves under another rule", async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "strict/one"), SPLIT);
  const api = await startApi(root);
  await api.call("PATCH", "/defaults", { folder: "strict", rule: "agreement" });
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [1]));
  expect((await api.ranking(api.id)).abstained).toHaveLength(1);
  renameSync(folder.root, path.join(root, "one"));
  await expect.poll(async () => (await api.ranking(api.id)).abstained).toEqual([]);
});
