import { rmSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { apiClient } from "../../testing/api-client.ts";
import { hasPostgres, startPostgres } from "../../testing/postgres.ts";
import { scratch } from "../../testing/scratch.ts";
import { startServer } from "../../testing/serve.ts";
import { readiness } from "./readiness.ts";

const DATABASE_AWAY = { status: 503, code: "not-ready", checks: { database: false, folders: true } };

async function serving(env) {
  const server = await startServer([scratch()], { env });
  onTestFinished(() => server.dispose());
  return { server, api: apiClient(server.url) };
}

test.skipIf(process.platform === "win32")("a SQLite file that was deleted fails /ready", async () => {
  const { server, api } = await serving();
  expect((await api.raw("HEAD", "/ready")).status).toBe(200);
  rmSync(path.join(server.data, "tiebreak.db"));
  await expect(api.get("/ready")).rejects.toMatchObject(DATABASE_AWAY);
});

test.runIf(hasPostgres)("while PostgreSQL is away, /ready says so and the metrics still come", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.dispose());
  const { server, api } = await serving({ DATABASE_URL: postgres.url.replace("test@", "test:a-password@") });
  expect(JSON.stringify(await api.get("/system"))).not.toContain("a-password");
  await postgres.stop();
  await expect(api.get("/ready")).rejects.toMatchObject(DATABASE_AWAY);
  expect(await (await api.raw("GET", "/metrics")).text()).toContain('tiebreak_ready{check="database"} 0');
  await postgres.start();
  await expect.poll(async () => (await api.raw("GET", "/ready")).status).toBe(200);
  expect(server.output).toContain('"msg":"not ready"');
  expect(server.output).not.toContain("a-password");
});

test("a database that hangs is given up on, and is asked only once", async () => {
  const rows = vi.fn(() => new Promise(() => undefined));
  const check = readiness({ sql: { rows } }, { directories: [], dataDir: "", databaseUrl: "postgres://" });
  expect(await Promise.all([check(), check()])).toEqual([DATABASE_AWAY.checks, DATABASE_AWAY.checks]);
  expect(rows).toHaveBeenCalledOnce();
});
