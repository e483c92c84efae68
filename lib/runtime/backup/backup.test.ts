import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { storeOf, withDatabase } from "../../db/backup/stores.ts";
import { openDatabase } from "../../db/database.ts";
import { Prisma } from "../../db/generated/sqlite/client.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { splits } from "../../testing/fixtures.ts";
import { databaseFor } from "../../testing/postgres.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, rulingsIn, startTeam } from "../../testing/team.ts";
import { restoreBackup } from "./restore-backup.ts";
import { writeBackup } from "./write-backup.ts";

const storeAt = async (dataDir) => storeOf(dataDir, await databaseFor(dataDir));
const restore = async (source, dataDir, options = {}) =>
  restoreBackup(source, { dataDir, store: await storeAt(dataDir), moves: [], ...options });

/** Every row, but for what a server notes about files at any time. */
async function rowsOf(db) {
  const models = Object.values(Prisma.ModelName).filter((model) => !/^Batch|Announcement|Dirty|LineCopy/.test(model));
  const read = async (model) => new Set(await db[model[0].toLowerCase() + model.slice(1)].findMany());
  return Object.fromEntries(await Promise.all(models.map(async (model) => [model, await read(model)])));
}

async function rowsAt(dataDir) {
  const url = await databaseFor(dataDir);
  // A SQLite connection outlasts its closing in this process, and a restore would take it for a server's.
  const copy = scratch();
  if (!url) cpSync(dataDir, copy, { recursive: true });
  return withDatabase(openDatabase(copy, url), rowsOf);
}

/** A running server, with defaults for `acme`, a vote on `acme/foxes`, and none on `acme/owls`. */
async function scene(pairs = 3) {
  const root = scratch();
  const folder = writeBatch(path.join(root, "acme/foxes"), splits(pairs));
  writeBatch(path.join(root, "acme/owls"), [[90, 91, "split"]]);
  const team = await startTeam(root, ["ann"]);
  await team.lead.call("PATCH", "/defaults", { folder: "acme", lease: 77, goal: { kind: "everything" } });
  const idsOf = async (api) =>
    Object.fromEntries((await api.get("/batches")).batches.map(({ name, id }) => [name, id]));
  const ids = await idsOf(team.lead);
  const vote = () => answer(team.reviewers[0], ids["acme/foxes"]);
  await vote();
  const store = await storeAt(team.single.dataDir);
  async function backUp(directories = [root]) {
    const target = path.join(scratch(), "backup");
    await writeBackup(target, store, directories);
    return target;
  }
  return { ...team, root, folder, ids, idsOf, vote, store, backUp };
}

test("a backup of a running server has every row, and only its owner can read it", async () => {
  const { db, backUp } = await scene();
  const [source, dataDir] = [await backUp([]), scratch()];
  expect(readdirSync(source).sort()).toEqual(["backup.json", "tiebreak.db"]);
  expect(statSync(source).mode & 0o077).toBe(0);
  expect(await restore(source, dataDir)).toMatchObject({ rows: { Vote: 1, User: 2 }, replaced: null, warnings: [] });
  expect(await rowsAt(dataDir)).toEqual(await rowsOf(db));
  // Whichever database it came from, it goes into SQLite too.
  const other = scratch();
  await restoreBackup(source, { dataDir: other, store: storeOf(other), moves: [] });
  expect(await withDatabase(openDatabase(other), rowsOf)).toEqual(await rowsOf(db));
});

test("a backup made during votes has those acknowledged before it, and its folder lacks no ruling", async () => {
  const { vote, backUp, root, ids } = await scene(20);
  let acknowledged = 1;
  const voting = (async () => {
    for (; acknowledged < 20; acknowledged++) await vote();
  })();
  await expect.poll(() => acknowledged, { interval: 5 }).toBeGreaterThan(3);
  const before = acknowledged;
  const source = await backUp();
  await voting;
  const [dataDir, there] = [scratch(), scratch()];
  cpSync(root, there, { recursive: true, filter: (file) => path.basename(file) !== "artwright" });
  const { rows } = await restore(source, dataDir, { moves: [{ from: root, to: there }] });
  expect(rows.Vote).toBeGreaterThanOrEqual(before);
  const api = await startApi(there, { dataDir });
  await expect
    .poll(async () => (await api.ranking(ids["acme/foxes"])).abstained.length)
    .toBeLessThanOrEqual(20 - rows.Vote);
  expect((await api.ranking(ids["acme/foxes"])).warnings).toEqual([]);
});

test("at another path, batches keep their ids, their rulings and their folders' defaults, and work goes on", async () => {
  const { root, ids, idsOf, backUp } = await scene();
  const source = await backUp();
  const [dataDir, there] = [scratch(), path.join(scratch(), "new place")];
  const restored = await restore(source, dataDir, { moves: [{ from: `${root}/`, to: there }] });
  expect(restored).toMatchObject({ workFolders: { written: 2 }, warnings: [expect.stringContaining("has no images")] });
  cpSync(root, there, { recursive: true, filter: (file) => path.basename(file) !== "artwright" });
  const api = await startApi(there, { dataDir });
  expect(await idsOf(api)).toEqual(ids);
  expect((await api.get("/defaults")).folders).toMatchObject([{ folder: "acme", own: { lease: 77 } }]);
  expect((await api.ranking(ids["acme/foxes"])).abstained).toHaveLength(2);
  await answer(api, ids["acme/foxes"]);
  expect((await api.ranking(ids["acme/foxes"])).abstained).toHaveLength(1);
});

test("nothing is overwritten unasked, and a restore is undone by restoring what it kept", async () => {
  const { root, folder, vote, backUp } = await scene();
  const early = await backUp();
  await vote();
  const [dataDir, there] = [scratch(), scratch()];
  const moves = [{ from: root, to: there }];
  await restore(await backUp(), dataDir, { moves });
  const late = { files: filesUnder(there), rows: await rowsAt(dataDir) };
  const rulings = () => readFileSync(path.join(there, "acme/foxes/artwright/matches.jsonl"), "utf8").match(/"rule"/g);

  await expect(restore(early, dataDir, { moves })).rejects.toThrow(
    /would overwrite .* and work folders .*foxes.*--overwrite/,
  );
  await expect(restore(early, scratch(), { moves })).rejects.toThrow(/would overwrite work folders/);
  await restore(early, scratch(), { moves, databaseOnly: true });
  expect({ files: filesUnder(there), rows: await rowsAt(dataDir) }).toEqual(late);

  const { replaced, workFolders } = await restore(early, dataDir, { moves, overwrite: true });
  expect(workFolders).toEqual({ written: 1, unchanged: 1 });
  expect([rulings().length, (await rowsAt(dataDir)).Vote.size]).toEqual([1, 1]);
  await restore(replaced, dataDir, { overwrite: true });
  expect({ files: filesUnder(there), rows: await rowsAt(dataDir) }).toEqual(late);
  expect(rulingsIn(folder)).toHaveLength(2);
});

test("a database that a server is using is not replaced", async () => {
  const { single, backUp, vote, db } = await scene();
  const source = await backUp([]);
  await vote();
  await expect(restore(source, single.dataDir, { overwrite: true })).rejects.toThrow("stop every server first");
  expect(await db.vote.count()).toBe(2);
});

test("a backup that is damaged, unfinished or newer is refused before anything is written", async () => {
  const { root, backUp } = await scene();
  const whole = await backUp();
  const edit = (name, change) => (source) =>
    writeFileSync(path.join(source, name), change(readFileSync(path.join(source, name), "latin1")), "latin1");
  for (const [spoil, cause] of [
    [edit("tiebreak.db", (text) => text.slice(0, 8192)), "tiebreak.db has changed"],
    [edit("batches/1/acme/foxes/artwright/matches.jsonl", (text) => text.slice(1)), "matches.jsonl has changed"],
    [(source) => rmSync(path.join(source, "batches/1/acme/owls"), { recursive: true }), "is missing"],
    [(source) => rmSync(path.join(source, "backup.json")), "was not finished"],
    [edit("backup.json", (text) => text.slice(0, 50)), "is not JSON"],
    [edit("backup.json", (text) => text.replace('"format": 1', '"format": 2')), "newer Tiebreak"],
    [edit("backup.json", (text) => text.replace('"pairs.jsonl"', '"../pairs.jsonl"')), "damaged: in backup.json"],
  ]) {
    const [source, dataDir, there] = [scratch(), scratch(), scratch()];
    cpSync(whole, source, { recursive: true });
    spoil(source);
    await expect(restore(source, dataDir, { moves: [{ from: root, to: there }] })).rejects.toThrow(cause);
    expect([...readdirSync(dataDir), ...readdirSync(there)]).toEqual([]);
  }
  await expect(restore(whole, scratch(), { moves: [{ from: `${root}x`, to: scratch() }] })).rejects.toThrow(
    `nothing in the backup was under ${root}x`,
  );
});

test("a target that is in use or among the batches is refused, and a failed backup leaves nothing", async () => {
  const { root, store, backUp } = await scene();
  await expect(writeBackup(await backUp(), store, [])).rejects.toThrow("is there already");
  await expect(writeBackup(path.join(root, "copies"), store, [root])).rejects.toThrow(
    "would take the copies for batches",
  );
  const target = path.join(scratch(), "backup");
  await expect(writeBackup(target, await storeAt(scratch()), [])).rejects.toThrow(/no .*tiebreak.db|no tables/);
  expect(existsSync(target)).toBe(false);
});

test("a damaged SQLite file is replaced when asked, and its bytes are kept", async () => {
  const source = await (await scene()).backUp([]);
  const dataDir = path.join(scratch(), "it's #1");
  mkdirSync(dataDir);
  writeFileSync(path.join(dataDir, "tiebreak.db"), "no database".repeat(999));
  const { replaced } = await restoreBackup(source, { dataDir, store: storeOf(dataDir), moves: [], overwrite: true });
  expect(readFileSync(path.join(replaced, "damaged-tiebreak.db"), "utf8")).toBe("no database".repeat(999));
  expect(await withDatabase(openDatabase(dataDir), (db) => db.vote.count())).toBe(1);
});
