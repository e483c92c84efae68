import { expect, onTestFinished, test } from "vitest";
import { databaseFor } from "../testing/postgres.ts";
import { scratch } from "../testing/scratch.ts";
import { openDatabase } from "./database.ts";

async function opened() {
  const dataDir = scratch();
  const db = await openDatabase(dataDir, await databaseFor(dataDir));
  onTestFinished(() => db.$disconnect());
  return db;
}

const task = (id, changes = {}) => ({
  id,
  batchId: "batch",
  question: id,
  images: "a|b",
  reviewerId: "someone",
  reviewerName: `Zoë "O'Neil"); --`,
  state: "open",
  slot: 0,
  dealtAt: new Date("2026-03-29T01:30:00.120Z"),
  leasedUntil: new Date("2026-03-29T01:35:00Z"),
  decisive: true,
  undoneAt: null,
  seq: 1_790_000_000_123,
  vote: null,
  votedAt: null,
  pickedAt: null,
  revealed: false,
  blind: true,
  ...changes,
});

test("plain SQL and Prisma read each other's rows as they were written", async () => {
  const db = await opened();
  const [plain, modelled] = [task("plain"), task("modelled", { decisive: false, slot: null, seq: -1 })];
  await db.sql.insert("Task", [plain]);
  await db.task.create({ data: modelled });
  expect(await db.sql.rows`SELECT * FROM "Task" WHERE "id" IN ${["plain", "modelled"]} ORDER BY "id"`).toEqual([
    modelled,
    plain,
  ]);
  expect(await db.task.findMany({ where: { dealtAt: plain.dealtAt }, orderBy: { id: "asc" } })).toEqual([
    modelled,
    plain,
  ]);
  expect(await db.sql.rows`SELECT COUNT(*) AS "count" FROM "Task"`).toEqual([{ count: 2 }]);
});

test("an insert leaves out rows whose key is taken, and takes more rows than one statement could", async () => {
  const db = await opened();
  await db.sql.insert("Task", [task("first")]);
  expect(await db.sql.insert("Task", [task("second", { question: "first" })])).toBe(0);
  expect(await db.sql.insert("Task", [])).toBe(0);
  const many = Array.from({ length: 4500 }, (_, number) => task(`task ${number}`));
  expect(await db.sql.insert("Task", many)).toBe(4500);
  expect(await db.task.count()).toBe(4501);
});

test("a transaction that fails leaves nothing, and the next one commits", async () => {
  const db = await opened();
  const failing = db.sql.transaction(async (sql) => {
    await sql.insert("Task", [task("rolled back")]);
    await sql.insert("Vote", [{ taskId: "no such task", at: new Date() }]);
  });
  await expect(failing).rejects.toThrow();
  await db.sql.transaction((sql) => sql.insert("Task", [task("kept")]));
  expect((await db.task.findMany()).map(({ id }) => id)).toEqual(["kept"]);
});
