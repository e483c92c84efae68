import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../testing/scratch.ts";
import { openDatabase, sqliteFile } from "./database.ts";
import { explainDatabaseFailure } from "./failure.ts";

async function opened(dataDir = scratch()) {
  const db = await openDatabase(dataDir);
  onTestFinished(() => db.$disconnect());
  return db;
}

const setting = (name) => ({ data: { scope: "", name, value: "1" } });

test("a write made while another transaction rolls back is kept", async () => {
  const db = await opened();
  let meanwhile;
  const failing = db.$transaction(async (tx) => {
    await tx.setting.create(setting("rolled back"));
    meanwhile = db.setting.create(setting("acknowledged")).then();
    await new Promise((resolve) => setTimeout(resolve, 50));
    throw new Error("no");
  });
  await expect(failing).rejects.toThrow("no");
  await meanwhile;
  expect((await db.setting.findMany()).map((row) => row.name)).toEqual(["acknowledged"]);
});

test("a transaction of either kind ends only once the log is on the disk, and fails if it cannot be put there", async () => {
  const dataDir = scratch();
  const db = await opened(dataDir);
  const synced = [];
  const sync = vi.spyOn(fs, "fdatasync").mockImplementation((descriptor, done) => {
    const { ino } = fs.fstatSync(descriptor);
    setTimeout(() => (synced.push(ino), done(null)), 20);
  });
  onTestFinished(() => sync.mockRestore());
  const log = fs.statSync(`${sqliteFile(dataDir)}-wal`).ino;
  await db.$transaction((tx) => tx.setting.create(setting("modelled")));
  expect(synced).toEqual([log]);
  await db.sql.transaction((sql) => sql.insert("DirtyQuestion", [{ batchId: "b", question: "q" }]));
  expect(synced).toEqual([log, log]);

  sync.mockImplementation((_descriptor, done) => done(new Error("i/o error")));
  const failure = await db.$transaction((tx) => tx.setting.create(setting("unsafe"))).catch(explainDatabaseFailure);
  expect(failure).toMatchObject({ kind: "unavailable" });
});

test("a busy database is waited for, inside a transaction too", async () => {
  const db = await opened();
  await db.$transaction(async (tx) => {
    expect(Number((await tx.$queryRaw`PRAGMA busy_timeout`)[0].timeout)).toBeGreaterThan(0);
  });
});

test("a database of a later release is refused by name", async () => {
  const dataDir = scratch();
  await (
    await opened(dataDir)
  ).$executeRaw`INSERT INTO _Migration VALUES ('999-future.sql')`;
  await expect(openDatabase(dataDir)).rejects.toThrow(/newer Tiebreak.*999-future/);
});

test("a DATABASE_URL of another kind is refused, without repeating it", async () => {
  await expect(openDatabase(scratch(), "mysql://user:secret@localhost/x")).rejects.toThrow(
    /^DATABASE_URL must start with postgres:\/\/; unset/,
  );
});
