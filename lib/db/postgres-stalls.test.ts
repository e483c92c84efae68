import { mkdirSync, rmdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PASSWORD, useLink, voteFor } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { splits } from "../testing/fixtures.ts";
import { hasPostgres, query, startPostgres } from "../testing/postgres.ts";
import { scratch } from "../testing/scratch.ts";
import { serving } from "../testing/serving.ts";
import { rulingsIn, startEmptyTeam } from "../testing/team.ts";
import { openDatabase } from "./database.ts";
import { explainDatabaseFailure } from "./failure.ts";

async function postgresServer() {
  const postgres = await startPostgres();
  onTestFinished(postgres.dispose);
  return postgres;
}

describe.skipIf(!hasPostgres)("on PostgreSQL (needs its server installed)", () => {
  test("a server that is stopped in its turn at a batch does not hold up another", async () => {
    const { url } = await postgresServer();
    const folder = writeBatch(scratch(), splits(2));
    const [stopped, other] = await Promise.all([0, 1].map(() => serving(folder.root, { env: { DATABASE_URL: url } })));
    const first = await stopped.api.take(stopped.id);
    // The folder's lock keeps it in its turn until it is stopped.
    mkdirSync(folder.file(".tiebreak.lock"));
    const waiting = stopped.api.vote(first, voteFor(first));
    const turns = async () =>
      (await query(url, "SELECT FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'")).rowCount;
    await expect.poll(turns, { interval: 10 }).toBeGreaterThan(0);
    process.kill(stopped.server.pid, "SIGSTOP");
    rmdirSync(folder.file(".tiebreak.lock"));

    const second = await other.api.take(other.id);
    await other.api.vote(second, voteFor(second));
    process.kill(stopped.server.pid, "SIGCONT");
    await waiting;
    expect(rulingsIn(folder)).toHaveLength(2);
  });

  test("a transaction that stands still gives up its rows, and fails as something that passes", async () => {
    const db = await openDatabase(scratch(), (await postgresServer()).url);
    onTestFinished(() => db.$disconnect());
    const insert = (sql) => sql.insert("Showing", [{ userId: "u", batchId: "b", taskId: "t", sha256: "s" }]);
    const stalled = db.sql.transaction(async (sql) => {
      await insert(sql);
      expect(await insert(db.sql)).toBe(1);
    });
    expect(await stalled.catch(explainDatabaseFailure)).toMatchObject({ kind: "unavailable" });
    expect(await db.showing.count()).toBe(1);
  });

  test("while the database restarts, every failure is a 503", async () => {
    const postgres = await postgresServer();
    vi.stubEnv("TEST_ON_POSTGRES", "1").stubEnv("TEST_POSTGRES_URL", postgres.url);
    onTestFinished(() => vi.unstubAllEnvs());
    const team = await startEmptyTeam(writeBatch(scratch(), splits(8)).root);
    const { cookie } = await useLink(team.nobody, (await team.firstLink()).url, "lead");
    const lead = team.client({ cookie });
    const task = await lead.take(team.id);
    let count = 0;
    const requests = [
      () => lead.vote(task, { pick: count++ % 2 ? "left" : "right" }),
      () => lead.get("/audit"),
      () => lead.post("/invitations"),
      () => lead.call("PATCH", "/defaults", { reviewers: "everyone" }),
      // A cookie that the server has not seen is looked up by better-auth.
      () => team.client({ cookie: `${cookie}; other=${count++}` }).get("/batches"),
      () => team.nobody.post("/session", { email: "lead@example.com", password: PASSWORD }),
    ];
    const failures = new Set();
    let isDone = false;
    const clients = requests.map(async (request) => {
      while (!isDone) await request().catch(({ status }) => setTimeout(5, failures.add(status)));
    });
    for (let restart = 0; restart < 4; restart++) {
      await setTimeout(200);
      await postgres.stop();
      await postgres.start();
    }
    isDone = true;
    await Promise.all(clients);
    expect([...failures]).toEqual([503]);
    for (const request of requests) await request();
  });
});
