import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { databaseFor as newDatabase, hasPostgres, query, startPostgres } from "../testing/postgres.ts";
import { scratch } from "../testing/scratch.ts";
import { checkSqlite } from "./backup/sqlite-file.ts";
import { storeOf, withDatabase } from "./backup/stores.ts";
import { openDatabase, sqliteFile } from "./database.ts";
import { pendingMigrations } from "./migrations.ts";

const open = (url, job = async () => undefined) => withDatabase(openDatabase("", url), job);

function warnings() {
  const said = vi.spyOn(console, "warn").mockImplementation(() => undefined);
  onTestFinished(() => said.mockRestore());
  return () => said.mock.calls.flat();
}

describe.skipIf(!hasPostgres)("DATABASE_URL (needs PostgreSQL installed)", () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.dispose());
  const empty = () => newDatabase(scratch(), postgres.url);
  const tablesIn = async (url, schema) =>
    (await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = $1", [schema])).rows.map(
      (row) => row.tablename,
    );

  test("another program's database is left alone, unless a schema is named", async () => {
    const [url, said] = [await empty(), warnings()];
    await query(url, 'CREATE TABLE "Setting" (id int)');
    await expect(open(url)).rejects.toThrow(/another program's tables \(Setting\).*\?schema=tiebreak/);
    await expect(storeOf("", url).inspect()).rejects.toThrow("another program's tables");
    await open(`${url}&schema=Review-1&connection_limit=3`, async (db) => {
      await db.setting.create({ data: { scope: "", name: "a", value: "1" } });
      expect(await db.sql.rows`SELECT "name" FROM "Setting"`).toEqual([{ name: "a" }]);
    });
    await open(`${url}&schema=Review-1`);
    expect(said()).toEqual([
      expect.stringContaining("no effect: connection_limit"),
      expect.stringMatching(/^Made Tiebreak's tables in the schema Review-1 of the PostgreSQL database test_/),
    ]);
    const dataDir = scratch();
    const store = storeOf(dataDir, `${url}&schema=Review-1`);
    await store.snapshot(sqliteFile(dataDir));
    expect(checkSqlite(sqliteFile(dataDir)).Setting).toBe(1);
    await store.replaceWith(dataDir);
    expect(await open(`${url}&schema=Review-1`, (db) => db.setting.count())).toBe(1);
    expect(await tablesIn(url, "public")).toEqual(["Setting"]);
  });

  test("tables that were made while the schema was ignored are not passed over", async () => {
    const url = await empty();
    warnings();
    await open(url, (db) => db.setting.create({ data: { scope: "server", name: "kept", value: "1" } }));
    expect(await open(`${url}&schema=x`, (db) => db.setting.count())).toBe(1);
    expect(console.warn).toHaveBeenLastCalledWith(expect.stringContaining("tables are in the schema public"));
    await query(url, "CREATE SCHEMA x");
    await open(`${url}&schema=x`);
    expect(await tablesIn(url, "x")).toContain("Vote");
  });

  test("neither a backup nor a restore's check upgrades an earlier release's database", async () => {
    const [url, dataDir] = [await empty(), scratch()];
    const [{ name, sql }] = pendingMigrations("postgres", []);
    await query(url, `${sql}; CREATE TABLE "_Migration" (name TEXT); INSERT INTO "_Migration" VALUES ('${name}')`);
    await query(url, `INSERT INTO "PasswordAttempt" VALUES (7, 'a@example.com', '2026-03-29 01:30:00.25')`);
    await storeOf(dataDir, url).snapshot(sqliteFile(dataDir));
    expect(await storeOf(dataDir, url).inspect()).toBe(true);
    expect(await tablesIn(url, "public")).not.toContain("Webhook");
    warnings();
    expect(await withDatabase(openDatabase(dataDir), (db) => db.passwordAttempt.findMany())).toEqual([
      { id: 7, email: "a@example.com", at: new Date("2026-03-29T01:30:00.250Z") },
    ]);
  });

  test("a failure names its remedy", async () => {
    await expect(open(postgres.url.replace("/postgres?", "/absent?"))).rejects.toThrow("with createdb");
    await expect(open(postgres.url.replace("test@", "nobody@"))).rejects.toThrow("check the user and the password");
    await expect(open(`${postgres.url}&sslmode=require`)).rejects.toThrow("take sslmode out");
    await expect(open(`${postgres.url}&schema=a"b`)).rejects.toThrow("schema= in DATABASE_URL takes");
  });

  test("a self-signed certificate is refused with two remedies, and both work", async () => {
    const folder = scratch();
    const [key, cert] = [path.join(folder, "key.pem"), path.join(folder, "cert.pem")];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
    execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
    const direct = new URL(await empty());
    // The test's server has only a socket file, on which PostgreSQL speaks no TLS. This ends TLS in front of it.
    const front = createServer((socket) =>
      socket.once("data", () => {
        socket.write("S");
        const secure = new TLSSocket(socket, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) });
        const behind = connect(path.join(direct.searchParams.get("host"), ".s.PGSQL.5432"));
        pipeline(secure, behind, secure, () => undefined);
      }),
    ).listen(0, "127.0.0.1");
    await once(front, "listening");
    onTestFinished(() => void front.close());
    const url = `postgres://test@localhost:${front.address().port}${direct.pathname}`;
    warnings();
    await expect(open(`${url}?sslmode=require`)).rejects.toThrow(/self.signed.*sslrootcert=FILE.*sslmode=no-verify/);
    for (const remedy of [`sslmode=require&sslrootcert=${cert}`, "sslmode=no-verify"])
      expect(await open(`${url}?${remedy}`, (db) => db.vote.count())).toBe(0);
  });
});
