import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Libsql from "libsql";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../testing/scratch.ts";
import { checkSqlite } from "./backup/sqlite-file.ts";
import { storeOf } from "./backup/stores.ts";
import { openDatabase, sqliteFile } from "./database.ts";
import { pendingMigrations } from "./migrations.ts";

const released = path.resolve(import.meta.dirname, "../../e2e/fixtures/release-0.1");
const COPY = "tiebreak-before-002-one-record.db";

function releasedData() {
  const dataDir = scratch();
  cpSync(path.join(released, "data"), dataDir, { recursive: true });
  return dataDir;
}
const migrationsOf = (file) => new Libsql(file).prepare('SELECT "name" FROM "_Migration"').pluck().all();
const open = async (dataDir) => (await openDatabase(dataDir)).$disconnect();

test("an upgrade keeps the database as it was, and says where; no other start does", async () => {
  const said = vi.spyOn(console, "warn").mockImplementation(() => undefined);
  onTestFinished(() => said.mockRestore());
  const [dataDir, fresh] = [releasedData(), scratch()];
  for (const each of [dataDir, dataDir, fresh]) await open(each);
  const copy = path.join(dataDir, COPY);
  expect(said.mock.calls).toEqual([[expect.stringContaining(copy)]]);
  expect(migrationsOf(copy)).toEqual(["001-initial.sql"]);
  const { rows } = JSON.parse(readFileSync(path.join(released, "expected.json"), "utf8"));
  expect(checkSqlite(copy)).toMatchObject({ Task: rows.task.length, User: rows.user.length });
  expect(readdirSync(fresh).filter((name) => name.includes("before"))).toEqual([]);
});

test("without that copy there is no upgrade", async () => {
  const dataDir = releasedData();
  mkdirSync(path.join(dataDir, COPY, "in the way"), { recursive: true });
  await expect(open(dataDir)).rejects.toThrow("the database was not upgraded");
  expect(migrationsOf(sqliteFile(dataDir))).toEqual(["001-initial.sql"]);
});

test("a backup does not upgrade", async () => {
  const dataDir = releasedData();
  await storeOf(dataDir).snapshot(sqliteFile(scratch()));
  expect(migrationsOf(sqliteFile(dataDir))).toEqual(["001-initial.sql"]);
});

test("both databases have the same migrations, which a backup of PostgreSQL relies on", () => {
  const names = (dialect) => pendingMigrations(dialect, []).map(({ name }) => name);
  expect(names("postgres")).toEqual(names("sqlite"));
});
