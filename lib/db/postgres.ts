import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { TiebreakError } from "../contract/error.ts";
import { connect, type Database } from "./client.ts";
import { servedError } from "./failure.ts";
import { PrismaClient } from "./generated/postgres/client.ts";
import { pendingMigrations } from "./migrations.ts";
import { connectionTo, ignoredParameters, namedSchema, TRY_SERVING_LOCK, withClient } from "./postgres-connection.ts";

/** Not those that an extension brought, which a hosted database may have from the start. */
async function tablesIn(client: pg.Client, schema: string): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT relname AS name FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
     WHERE nspname = $1 AND relkind IN ('r', 'p')
     AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e') ORDER BY 1`,
    [schema],
  );
  return rows.map(({ name }) => name);
}

function areOurs(tables: string[]): boolean {
  return tables.includes("_Migration") && tables.includes("DirtyQuestion");
}

async function placeOf(client: pg.Client): Promise<{ database: string; schema: string | null }> {
  const { rows } = await client.query<{ database: string; schema: string | null }>(
    "SELECT current_database() AS database, current_schema() AS schema",
  );
  return rows[0]!;
}

/** None where Tiebreak has no tables yet. */
export async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const { schema } = await placeOf(client);
  if (schema === null || !areOurs(await tablesIn(client, schema))) return [];
  const { rows } = await client.query<{ name: string }>('SELECT "name" FROM "_Migration"');
  return rows.map(({ name }) => name);
}

/** DATABASE_URL is a common name, and may have been set for another program. */
async function claimSchema(client: pg.Client, url: string): Promise<string> {
  const { database, schema: existing } = await placeOf(client);
  const schema = existing ?? namedSchema(url) ?? "public";
  const place = `the schema ${schema} of the PostgreSQL database ${database}`;
  const others = await tablesIn(client, schema);
  if (others.length > 0) {
    const message =
      `DATABASE_URL leads to ${place}, which has another program's tables (${others.slice(0, 3).join(", ")}); ` +
      "name an empty database, add ?schema=tiebreak, or unset DATABASE_URL to use SQLite";
    throw new TiebreakError("conflict", "database-foreign", message);
  }
  if (existing === null) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
  await client.query('CREATE TABLE "_Migration" ("name" TEXT PRIMARY KEY)');
  return place;
}

/** In one transaction under a lock, so that servers which start together migrate once. Gives the schema. */
async function migrate(client: pg.Client, url: string): Promise<string | undefined> {
  await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))");
  const applied = await appliedMigrations(client);
  const claimed = applied.length === 0 && (await claimSchema(client, url));
  for (const { name, sql } of pendingMigrations("postgres", applied)) {
    await client.query(sql);
    await client.query('INSERT INTO "_Migration" VALUES ($1)', [name]);
  }
  await client.query("COMMIT");
  if (claimed) console.warn(`Made Tiebreak's tables in ${claimed}, which DATABASE_URL names.`);
  return (await placeOf(client)).schema ?? undefined;
}

/** Whether a database has rows, where no server uses it and this release could. It changes nothing. */
export function inspectPostgres(url: string): Promise<boolean> {
  return withClient(url, async (client) => {
    // Never committed.
    await client.query("BEGIN");
    const applied = await appliedMigrations(client);
    if (applied.length === 0) return claimSchema(client, url).then(() => false);
    pendingMigrations("postgres", applied);
    if (!(await client.query<{ isFree: boolean }>(TRY_SERVING_LOCK)).rows[0]?.isFree) throw servedError();
    const tables = (await tablesIn(client, (await placeOf(client)).schema!)).filter((name) => name !== "_Migration");
    const firstRows = tables.map((name) => `(SELECT FROM ${pg.escapeIdentifier(name)} LIMIT 1)`);
    return (await client.query(firstRows.join(" UNION ALL "))).rows.length > 0;
  });
}

export async function openPostgres(url: string): Promise<Database> {
  const ignored = ignoredParameters(url);
  if (ignored.length > 0)
    console.warn(`warning: these parameters of DATABASE_URL have no effect: ${ignored.join(", ")}`);
  const schema = await withClient(url, (client) => migrate(client, url));
  const named = namedSchema(url);
  if (named && named !== schema) {
    const remedy = `take schema= out of DATABASE_URL, or run CREATE SCHEMA "${named}" to begin anew beside them`;
    console.warn(`warning: Tiebreak's tables are in the schema ${schema}, and are used there; ${remedy}`);
  }
  return connect(PrismaClient, new PrismaPg(connectionTo(url), { schema }));
}
