import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";
import { connect, type Database } from "./client.ts";
import { PrismaClient } from "./generated/postgres/client.ts";
import { pendingMigrations } from "./migrations.ts";

/** A server that is stopped inside a transaction would keep its locks from the others for as long as it is stopped. */
const LONGEST_IDLE_TRANSACTION = "4s";

/** With `SET`, since a pooler refuses a start-up parameter that it does not know. */
async function prepareSession(client: pg.ClientBase): Promise<void> {
  // A lost connection fails its next query. Without a listener it would end the process.
  client.on("error", () => undefined);
  await client.query(`SET idle_in_transaction_session_timeout = '${LONGEST_IDLE_TRANSACTION}'`);
}

export function connectionTo(url: string): pg.PoolConfig {
  return {
    connectionString: url,
    application_name: "tiebreak",
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    onConnect: prepareSession,
  };
}

/** In one transaction under a lock, so that servers which start together migrate once. */
async function migrate(url: string): Promise<void> {
  const client = new pg.Client(connectionTo(url));
  await client.connect();
  try {
    await prepareSession(client);
    await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))");
    await client.query('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)');
    const { rows } = await client.query<{ name: string }>('SELECT "name" FROM "_Migration"');
    for (const { name, sql } of pendingMigrations(
      "postgres",
      rows.map((row) => row.name),
    )) {
      await client.query(sql);
      await client.query('INSERT INTO "_Migration" VALUES ($1)', [name]);
    }
    await client.query("COMMIT");
  } finally {
    await client.end();
  }
}

export async function openPostgres(url: string): Promise<Database> {
  try {
    await migrate(url);
  } catch (error) {
    if (isTiebreakError(error)) throw error;
    // The URL is not repeated, since it may hold a password.
    const cause = errorMessage(error instanceof AggregateError ? error.errors[0] : error);
    throw new TiebreakError("unavailable", "database", `cannot use the PostgreSQL database: ${cause}`);
  }
  return connect(PrismaClient, new PrismaPg(connectionTo(url)));
}
