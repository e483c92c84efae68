import { describe, expect, onTestFinished, test, vi } from "vitest";
import { voteFor } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { collectEvents } from "../testing/events.ts";
import { hasPostgres, startPostgres } from "../testing/postgres.ts";
import { splits } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";
import { serving } from "../testing/serving.ts";
import { joinPeers, openDatabase } from "./database.ts";
import { Prisma } from "./generated/sqlite/client.ts";

const notesIn = (folder) => folder.rows("matches.jsonl").flatMap((row) => row.review?.note ?? []);

async function postgresServer() {
  const postgres = await startPostgres();
  onTestFinished(postgres.dispose);
  return { postgres, env: { DATABASE_URL: postgres.url } };
}

describe.skipIf(!hasPostgres)("on PostgreSQL (needs its server installed)", () => {
  test("servers hear each other's news, and take turns at a batch", async () => {
    const { postgres } = await postgresServer();
    const [one, two] = await Promise.all([joinPeers(postgres.url), joinPeers(postgres.url)]);
    onTestFinished(() => Promise.all([one.close(), two.close()]));
    const log = [];
    one.onNews((news) => log.push(["one", news]));
    two.onNews((news) => log.push(["two", news]));
    one.tell({ batch: "x", isSetting: false });
    await expect.poll(() => log).toEqual([["two", { batch: "x", isSetting: false }]]);

    const turns = [];
    const write = async () => [
      turns.push("in"),
      await new Promise((resolve) => setTimeout(resolve, 50)),
      turns.push("out"),
    ];
    await Promise.all([one.queue("x", write), two.queue("x", write)]);
    expect(turns).toEqual(["in", "out", "in", "out"]);
  });

  test("two instances share a review, and one finishes it when the other is killed", async () => {
    const { env } = await postgresServer();
    const folder = writeBatch(scratch(), splits(20));
    const [doomed, survivor] = await Promise.all([serving(folder.root, { env }), serving(folder.root, { env })]);
    const { id } = doomed;
    const stream = collectEvents(await survivor.api.raw("GET", `/batches/${id}/events`));
    const notes = [];
    for (let task; (task = await survivor.api.take(id));) {
      const vote = { ...voteFor(task), note: task.id, seq: 1 };
      const sent = doomed.api.vote(task, vote).catch(() => survivor.api.vote(task, vote));
      if (notes.push(task.id) === 10) setTimeout(() => doomed.server.kill(), 10);
      await sent;
      if (notes.length === 1) await expect.poll(() => stream.events.length).toBeGreaterThan(1);
    }
    await expect(doomed.api.get("/health")).rejects.toThrow();
    expect(notes).toHaveLength(20);
    expect(notesIn(folder)).toEqual(notes);
    await expect.poll(() => folder.verdict().abstained).toEqual([]);
  });

  test("while the connection is lost a vote is refused, and afterwards it is taken", async () => {
    const { postgres, env } = await postgresServer();
    const folder = writeBatch(scratch(), splits(1));
    const { api, id } = await serving(folder.root, { env });
    const task = await api.take(id);
    const vote = { ...voteFor(task), note: "kept", seq: 1 };
    await postgres.stop();
    await expect(api.vote(task, vote)).rejects.toMatchObject({ status: 503, code: "database" });
    await postgres.start();
    await api.vote(task, vote);
    expect(notesIn(folder)).toEqual(["kept"]);
  });

  test("a SQLite database is copied whole, and work goes on from it", async () => {
    const { postgres, env } = await postgresServer();
    const folder = writeBatch(scratch(), splits(2));
    const data = scratch();
    const before = await serving(folder.root, { data });
    const task = await before.api.take(before.id);
    await before.api.vote(task, voteFor(task));
    await before.server.stop();

    vi.stubEnv("DATABASE_URL", postgres.url);
    onTestFinished(() => vi.unstubAllEnvs());
    const copy = async () => (await tiebreak(data, "copy-database", "--data", ".")).json;
    expect(await copy()).toMatchObject({ copied: { Task: 1, Vote: 1, Showing: 2 }, ok: true });
    const databases = [await openDatabase(data), await openDatabase(data, postgres.url)];
    for (const model of Object.values(Prisma.ModelName)) {
      const [source, copied] = await Promise.all(
        databases.map((db) => db[model[0].toLowerCase() + model.slice(1)].findMany()),
      );
      expect(new Set(copied)).toEqual(new Set(source));
    }
    expect((await copy()).error).toContain("the PostgreSQL database is not empty");
    await Promise.all(databases.map((db) => db.$disconnect()));

    const after = await serving(folder.root, { env });
    await after.api.undo(task);
    expect((await after.api.ranking(after.id)).abstained).toHaveLength(2);
  });
});
