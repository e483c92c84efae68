import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../testing/scratch.ts";
import { openDatabase } from "./database.ts";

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

test("every commit waits until the log is on the disk", async () => {
  const db = await opened();
  const FULL = 2;
  expect(await db.sql.rows`PRAGMA journal_mode`).toEqual([{ journal_mode: "wal" }]);
  expect(await db.sql.transaction((sql) => sql.rows`PRAGMA synchronous`)).toEqual([{ synchronous: FULL }]);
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
