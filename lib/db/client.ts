import { setFlagsFromString } from "node:v8";
import type { SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
import type { PrismaClient } from "./generated/sqlite/client.ts";
import { SqlDatabase } from "./sql.ts";

export type Database = PrismaClient & { sql: SqlDatabase };

const OPTIONS = {
  transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  // The other formats take a stack trace at every query.
  errorFormat: "minimal",
} as const;

/** Optimising Prisma's query compiler early costs half a second of a core, and it runs once for each shape of query. */
const OPTIMISE_WASM_LATE = "--wasm-tiering-budget=1000000000";

type Client = new (options: typeof OPTIONS & { adapter: SqlDriverAdapterFactory }) => object;

/** Both generated clients come from one schema, and differ only in options that Tiebreak does not use. */
export async function connect(Client: Client, factory: SqlDriverAdapterFactory): Promise<Database> {
  setFlagsFromString(OPTIMISE_WASM_LATE);
  const connection = await factory.connect();
  const { provider, adapterName } = factory;
  const client = new Client({
    ...OPTIONS,
    adapter: { provider, adapterName, connect: async () => connection },
  }) as PrismaClient;
  const database = Object.assign(client, { sql: new SqlDatabase(connection) });
  // Or `$disconnect` would leave the connection open.
  await database.$connect();
  return database;
}
