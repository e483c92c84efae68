import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { sha256 } from "../contract/digest.ts";
import { findPostgres } from "../tooling/postgres.mjs";

export const hasPostgres = findPostgres() !== undefined;

/** PostgreSQL refuses to run as root. */
const owner = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function query(url: string, sql: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql, values).finally(() => client.end());
}

/** A real server of the test's own, which listens on a socket in its folder and nowhere else. */
export async function startPostgres(settings: string[] = []) {
  const folder = mkdtempSync(path.join(tmpdir(), "tiebreak-pg-"));
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const options = { ...owner, cwd: folder, stdio: "ignore" as const };
  const program = (name: string) => path.join(findPostgres()!, name);
  execFileSync(
    program("initdb"),
    ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"],
    options,
  );
  const url = `postgres://test@localhost/postgres?host=${encodeURIComponent(folder)}`;
  let server: ChildProcess;
  const postgres = {
    url,
    async start() {
      server = spawn(program("postgres"), ["-D", "data", "-k", folder, "-h", "", "-N", "300", ...settings], options);
      while (server.exitCode === null && !(await query(url, "SELECT 1").catch(() => null))) await setTimeout(50);
      if (server.exitCode !== null) throw new Error(`PostgreSQL exited with code ${server.exitCode}`);
    },
    /** Cuts every connection. */
    async stop() {
      if (server.exitCode === null && server.kill("SIGINT")) await once(server, "exit");
    },
    async dispose() {
      await postgres.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await postgres.start();
  return postgres;
}

/** While the server tests run on PostgreSQL, a database that goes with this data directory. Else undefined. */
export async function databaseFor(
  dataDir: string,
  server = process.env.TEST_ON_POSTGRES && process.env.TEST_POSTGRES_URL,
) {
  if (!server) return undefined;
  const name = `test_${sha256(dataDir).slice(0, 16)}`;
  const { rowCount } = await query(server, "SELECT FROM pg_database WHERE datname = $1", [name]);
  if (rowCount === 0) await query(server, `CREATE DATABASE ${name}`);
  return server.replace("/postgres?", `/${name}?`);
}

/** Vitest's global set-up. */
export async function setup() {
  // No test cuts the power under this one, so it need not wait for the disk.
  const postgres = await startPostgres(["-c", "fsync=off"]);
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.dispose;
}
