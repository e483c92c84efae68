import path from "node:path";
import { errorCode } from "../contract/error.ts";
import type { Prisma, PrismaClient } from "./generated/sqlite/client.ts";
import { openSqlite } from "./sqlite.ts";

export type { Task as TaskRecord } from "./generated/sqlite/client.ts";
export type Database = PrismaClient;
/** Inside a transaction use only this: the outer client waits for the transaction to end. */
export type Transaction = Prisma.TransactionClient;

/** Opens the database in a data directory, making or migrating it as needed. */
export async function openDatabase(dataDir: string): Promise<Database> {
  return openSqlite(path.join(dataDir, "tiebreak.db"));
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
