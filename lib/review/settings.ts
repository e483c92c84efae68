import type * as z from "zod";
import type { Transaction } from "../db/database.ts";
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

/** The nearest first. */
function scopesOf({ id, name }: Named): Scope[] {
  const parts = name.split("/");
  return [`batch:${id}`, ...parts.map((_, up): Scope => `folder:${parts.slice(0, parts.length - up).join("/")}`), ""];
}

/** Every scope in which a setting has a value, and a look-up that costs no further query. */
export async function loadSetting<Value>(
  { db }: { db: Transaction },
  setting: Setting<Value>,
  only?: Named,
): Promise<{ values: Map<string, Value>; of: (batch: Named) => Value }> {
  const rows = await db.setting.findMany({
    where: { name: setting.name, ...(only && { scope: { in: scopesOf(only) } }) },
  });
  const values = new Map(rows.map((row) => [row.scope, setting.schema.parse(JSON.parse(row.value))]));
  const of = (batch: Named): Value => {
    const scope = values.size > 0 ? scopesOf(batch).find((candidate) => values.has(candidate)) : undefined;
    return scope === undefined ? setting.initial : values.get(scope)!;
  };
  return { values, of };
}

/** The batch's own value, else its nearest folder's, else the server's. */
export async function readSetting<Value>(
  context: Pick<Context, "db">,
  setting: Setting<Value>,
  batch: Named,
): Promise<Value> {
  return (await loadSetting(context, setting, batch)).of(batch);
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
