import path from "node:path";
import { errorCode, TiebreakError } from "../contract/error.ts";
import type { Database } from "./client.ts";
import type { Prisma } from "./generated/sqlite/client.ts";
import { NO_PEERS, type Peers } from "./peers.ts";

export type { Database };
/** Inside a transaction use only this: the outer client waits for the transaction to end. */
export type Transaction = Prisma.TransactionClient;

export function sqliteFile(dataDir: string): string {
  return path.join(dataDir, "tiebreak.db");
}

export function assertPostgresUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new TiebreakError("invalid", "database", "DATABASE_URL must start with postgres://; unset it to use SQLite");
  }
}

/** Opens PostgreSQL if given its URL, else the SQLite file in the data directory. Makes or migrates the tables. */
export async function openDatabase(dataDir: string, url?: string): Promise<Database> {
  if (!url) return (await import("./sqlite.ts")).openSqlite(sqliteFile(dataDir));
  assertPostgresUrl(url);
  return (await import("./postgres.ts")).openPostgres(url);
}

export async function joinPeers(url?: string): Promise<Peers> {
  return url ? (await import("./postgres-peers.ts")).PostgresPeers.join(url) : NO_PEERS;
}

/** Runs an insert, and gives null if a unique key says that somebody else got there first. */
export async function unlessTaken<Row>(insert: Promise<Row>): Promise<Row | null> {
  try {
    return await insert;
  } catch (error) {
    if (errorCode(error) === "P2002") return null;
    throw error;
  }
}
