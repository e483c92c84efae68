import type * as z from "zod";
import type { Actor } from "../accounts/actor.ts";
import type { Database } from "../db/database.ts";
import type { Sql } from "../db/sql.ts";
import { putSetting, settingEverywhere, settingInScopes, type SettingRow } from "../db/tables/settings.ts";
import type { Changes } from "./changes.ts";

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

/** The nearest first. */
function scopesOf({ id, name }: Named): Scope[] {
  const parts = name.split("/");
  return [`batch:${id}`, ...parts.map((_, up): Scope => `folder:${parts.slice(0, parts.length - up).join("/")}`), ""];
}

interface Loaded<Value> {
  values: Map<string, Value>;
  of: (batch: Named) => Value;
}

function lookUp<Value>(setting: Setting<Value>, rows: SettingRow[]): Loaded<Value> {
  const values = new Map(rows.map((row) => [row.scope, setting.schema.parse(JSON.parse(row.value))]));
  const of = (batch: Named): Value => {
    const scope = values.size > 0 ? scopesOf(batch).find((candidate) => values.has(candidate)) : undefined;
    return scope === undefined ? setting.initial : values.get(scope)!;
  };
  return { values, of };
}

/** The settings of one server. A batch has its own value, else its nearest folder's, else the server's. */
export class Settings {
  #recent = { since: -Infinity, values: new Map<string, unknown>() };

  constructor(
    private readonly db: Database,
    private readonly changes: Changes,
  ) {}

  /** Every scope in which a setting has a value, and a look-up that costs no further query. */
  async load<Value>(setting: Setting<Value>, sql: Sql = this.db.sql): Promise<Loaded<Value>> {
    return lookUp(setting, await settingEverywhere(sql, setting.name));
  }

  async read<Value>(setting: Setting<Value>, batch: Named): Promise<Value> {
    if (performance.now() - this.#recent.since > REMEMBERED_MS) this.forget();
    const { values } = this.#recent;
    const key = `${setting.name} ${batch.id} ${batch.name}`;
    if (!values.has(key)) values.set(key, await this.readAfresh(setting, batch));
    return values.get(key) as Value;
  }

  /** For use where a value that another server has only just changed would do harm. */
  async readAfresh<Value>(setting: Setting<Value>, batch: Named): Promise<Value> {
    return lookUp(setting, await settingInScopes(this.db.sql, setting.name, scopesOf(batch))).of(batch);
  }

  /** Call when a setting has changed, here or on another server. */
  forget(): void {
    this.#recent = { since: performance.now(), values: new Map() };
  }

  /** With `undefined`, the scope inherits again. `follow` does what goes with the change, in the same transaction. */
  write<Value>(
    actor: Actor,
    setting: Setting<Value>,
    scope: Scope,
    value: Value | undefined,
    follow?: (sql: Sql, before: Loaded<Value>, after: Loaded<Value>) => Promise<void>,
  ): Promise<void> {
    const { name } = setting;
    return this.changes.commit(async (sql, changes) => {
      const before = await this.load(setting, sql);
      await putSetting(sql, name, scope, value);
      await follow?.(sql, before, await this.load(setting, sql));
      const batchId = scope.startsWith("batch:") ? scope.slice("batch:".length) : null;
      changes.push({ actor, batchId, events: [{ type: "setting.changed", scope, name, value }] });
    });
  }
}
