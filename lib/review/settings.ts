import type * as z from "zod";
import type { Database, Transaction } from "../db/database.ts";
import type { Context } from "./context.ts";

/** Something that a lead sets for the server, for every batch under a folder, or for one batch. */
export interface Setting<Value> {
  name: string;
  schema: z.ZodType<Value>;
  initial: Value;
}

/** Empty for the whole server. A folder is named as batches are, by its path under the served directory. */
export type Scope = "" | `folder:${string}` | `batch:${string}`;

interface Named {
  id: string;
  name: string;
}

/** Every deal and vote wants several settings. A change is heard of at once; this bounds the harm if the news is lost. */
const REMEMBERED_MS = 1000;

const recentReads = new WeakMap<Database, { since: number; values: Map<string, unknown> }>();

/** The nearest first. */
function scopesOf({ id, name }: Named): Scope[] {
  const parts = name.split("/");
  return [`batch:${id}`, ...parts.map((_, up): Scope => `folder:${parts.slice(0, parts.length - up).join("/")}`), ""];
}

interface Row {
  scope: string;
  value: string;
}

interface Loaded<Value> {
  values: Map<string, Value>;
  of: (batch: Named) => Value;
}

function lookUp<Value>(setting: Setting<Value>, rows: Row[]): Loaded<Value> {
  const values = new Map(rows.map((row) => [row.scope, setting.schema.parse(JSON.parse(row.value))]));
  const of = (batch: Named): Value => {
    const scope = values.size > 0 ? scopesOf(batch).find((candidate) => values.has(candidate)) : undefined;
    return scope === undefined ? setting.initial : values.get(scope)!;
  };
  return { values, of };
}

/** Every scope in which a setting has a value, and a look-up that costs no further query. */
export async function loadSetting<Value>({ db }: { db: Transaction }, setting: Setting<Value>): Promise<Loaded<Value>> {
  return lookUp(setting, await db.setting.findMany({ where: { name: setting.name } }));
}

/** For use where a value that another instance has only just changed would do harm. */
export async function readSettingAfresh<Value>(
  { db }: Pick<Context, "db">,
  setting: Setting<Value>,
  batch: Named,
): Promise<Value> {
  const rows = await db.sql.rows<Row>`
    SELECT "scope", "value" FROM "Setting" WHERE "name" = ${setting.name} AND "scope" IN ${scopesOf(batch)}`;
  return lookUp(setting, rows).of(batch);
}

/** Call when a setting has changed, here or on another instance. */
export function forgetSettings({ db }: Pick<Context, "db">): void {
  recentReads.delete(db);
}

/** The batch's own value, else its nearest folder's, else the server's. */
export async function readSetting<Value>(
  context: Pick<Context, "db">,
  setting: Setting<Value>,
  batch: Named,
): Promise<Value> {
  let recent = recentReads.get(context.db);
  if (!recent || performance.now() - recent.since > REMEMBERED_MS) {
    recent = { since: performance.now(), values: new Map() };
    recentReads.set(context.db, recent);
  }
  const key = `${setting.name} ${batch.id} ${batch.name}`;
  if (!recent.values.has(key)) recent.values.set(key, await readSettingAfresh(context, setting, batch));
  return recent.values.get(key) as Value;
}

/** With `undefined`, the scope inherits again. The caller must tell the batches. */
export async function storeSetting<Value>(
  db: Transaction,
  { name }: Setting<Value>,
  scope: Scope,
  value: Value | undefined,
): Promise<void> {
  if (value === undefined) {
    await db.setting.deleteMany({ where: { scope, name } });
  } else {
    const row = { scope, name, value: JSON.stringify(value) };
    await db.setting.upsert({ where: { scope_name: { scope, name } }, create: row, update: row });
  }
}

export async function writeSetting<Value>(
  { db, batches }: Context,
  setting: Setting<Value>,
  scope: Scope,
  value: Value | undefined,
): Promise<void> {
  await storeSetting(db, setting, scope, value);
  await batches.settingChanged(scope);
}
