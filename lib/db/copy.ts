import { TiebreakError } from "../contract/error.ts";
import type { Database, Transaction } from "./database.ts";
import { servedError } from "./failure.ts";
import { Prisma } from "./generated/sqlite/client.ts";
import { TRY_SERVING_LOCK } from "./postgres-connection.ts";

const ROWS_PER_STEP = 2000;
const PATIENCE = { timeout: 60 * 60_000 };

interface Table {
  count(): Promise<number>;
  findMany(page: { skip: number; take: number }): Promise<unknown[]>;
  createMany(rows: { data: unknown[] }): Promise<unknown>;
}

function tableOf(db: Transaction, model: string): Table {
  return (db as unknown as Record<string, Table>)[model[0]!.toLowerCase() + model.slice(1)]!;
}

/** Every model, each after those that it refers to. Tables are named as their models are. */
async function modelsInOrder(target: Transaction): Promise<string[]> {
  const keys = await target.$queryRaw<{ child: string; parent: string }[]>`
    SELECT child.relname::text AS child, parent.relname::text AS parent FROM pg_constraint
    JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
    WHERE pg_table_is_visible(child.oid)`;
  const withParents = (model: string): string[] => [
    ...keys
      .filter(({ child, parent }) => child === model && parent !== model)
      .flatMap(({ parent }) => withParents(parent)),
    model,
  ];
  return [...new Set(Object.values(Prisma.ModelName).flatMap(withParents))];
}

/** Rows came with their ids, so the counters must be moved past them. */
async function advanceCounters(target: Transaction, models: string[]): Promise<void> {
  const counted = await target.$queryRaw<{ table: string; column: string }[]>`
    SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'`;
  for (const { table, column } of counted.filter(({ table }) => models.includes(table))) {
    const counter = `pg_get_serial_sequence('"${table}"', '${column}')`;
    await target.$executeRawUnsafe(
      `SELECT setval(${counter}, COALESCE(MAX("${column}"), 0) + 1, false) FROM "${table}"`,
    );
  }
}

/** It also makes a server that starts wait until the transaction ends. */
async function assertNotServed(postgres: Transaction): Promise<void> {
  const [lock] = await postgres.$queryRawUnsafe<{ isFree: boolean }[]>(TRY_SERVING_LOCK);
  if (!lock?.isFree) throw servedError();
}

async function copyRows(source: Transaction, target: Transaction, replaces: boolean): Promise<Record<string, number>> {
  // It waits for SQLite between statements, and no server waits for it.
  await target.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = 0`;
  const models = await modelsInOrder(target);
  if (replaces) {
    await assertNotServed(target);
    await target.$executeRawUnsafe(`TRUNCATE ${models.map((model) => `"${model}"`).join()}`);
  }
  const copied: Record<string, number> = {};
  for (const model of models) {
    if ((await tableOf(target, model).count()) > 0) {
      throw new TiebreakError("conflict", "database-in-use", `the PostgreSQL database is not empty: ${model} has rows`);
    }
    copied[model] = await tableOf(source, model).count();
    for (let skip = 0; skip < copied[model]; skip += ROWS_PER_STEP) {
      await tableOf(target, model).createMany({
        data: await tableOf(source, model).findMany({ skip, take: ROWS_PER_STEP }),
      });
    }
  }
  await advanceCounters(target, models);
  return copied;
}

/** Copies every row from SQLite into PostgreSQL, all or nothing. Unless it `replaces`, that must be empty. Gives the counts by table. */
export function copyDatabase(
  sqlite: Database,
  postgres: Database,
  replaces: boolean = false,
): Promise<Record<string, number>> {
  return sqlite.$transaction(
    (source) => postgres.$transaction((target) => copyRows(source, target, replaces), PATIENCE),
    PATIENCE,
  );
}
