import type * as z from "zod";
import type { Actor } from "../accounts/actor.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import type { Sql } from "../db/sql.ts";
import { putSetting, settingEverywhere, settingInScopes, type SettingRow } from "../db/tables/settings.ts";
import { inodeOf } from "../folder/search/folder-traits.ts";
import type { Changes } from "./changes.ts";
import { foldersAbove, pathScope, type FolderNames } from "./folder-scopes.ts";

/** Something that a lead sets for the server, for every batch under a folder, or for one batch. */
export interface Setting<Value> {
  name: string;
  schema: z.ZodType<Value>;
  initial: Value;
}

/** Empty for the whole server. A folder is named as batches are, by its path under the served directory. */
export type Scope = "" | `folder:${string}` | `batch:${string}`;

/** Without `workDir`, it is where the server has it now. */
interface Placed {
  id: string;
  name?: string;
  workDir?: string;
}

/** The inode of a folder that has settings, stored beside them, so that they can follow it when it is renamed. */
export const FOLDER_INODE = "inode";

/** Every deal and vote wants several settings. A change is heard of at once; this bounds the harm if the news is lost. */
const REMEMBERED_MS = 1000;

interface Loaded<Value> {
  /** By the scopes under which they are stored. */
  values: Map<string, Value>;
  of: (batch: Placed) => Value;
}

/** The settings of one server. A batch has its own value, else its nearest folder's, else the server's. */
export class Settings {
  #recent = { since: -Infinity, values: new Map<string, unknown>() };

  constructor(
    private readonly db: Database,
    private readonly changes: Changes,
    readonly folders: FolderNames,
    private readonly workDirOf: (id: string) => string | undefined,
  ) {}

  /** Every scope in which a setting has a value, and a look-up that costs no further query. */
  async load<Value>(setting: Setting<Value>, sql: Sql = this.db.sql): Promise<Loaded<Value>> {
    return this.#lookUp(setting, await settingEverywhere(sql, setting.name));
  }

  async read<Value>(setting: Setting<Value>, batch: Placed): Promise<Value> {
    if (performance.now() - this.#recent.since > REMEMBERED_MS) this.forget();
    const { values } = this.#recent;
    const key = `${setting.name} ${batch.id} ${batch.workDir ?? this.workDirOf(batch.id)}`;
    if (!values.has(key)) values.set(key, await this.readAfresh(setting, batch));
    return values.get(key) as Value;
  }

  /** For use where a value that another server has only just changed would do harm. */
  async readAfresh<Value>(setting: Setting<Value>, batch: Placed): Promise<Value> {
    return this.#lookUp(setting, await settingInScopes(this.db.sql, setting.name, this.#scopesOf(batch))).of(batch);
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
      if (scope.startsWith("folder:")) await this.#putInFolders(sql, name, scope.slice("folder:".length), value);
      else await putSetting(sql, name, scope, value);
      await follow?.(sql, before, await this.load(setting, sql));
      const batchId = scope.startsWith("batch:") ? scope.slice("batch:".length) : null;
      changes.push({ actor, batchId, events: [{ type: "setting.changed", scope, name, value }] });
    });
  }

  async #putInFolders(sql: Sql, name: string, folderName: string, value: unknown): Promise<void> {
    const possible = this.folders.possibleFolders(folderName);
    if (possible.length === 0) {
      throw new TiebreakError(
        "invalid",
        "unknown-folder",
        `the folder ${folderName} is outside the served directories`,
      );
    }
    for (const folder of value === undefined ? possible : this.folders.foldersCalled(folderName)) {
      await putSetting(sql, name, pathScope(folder), value);
      await putSetting(sql, FOLDER_INODE, pathScope(folder), inodeOf(folder));
    }
  }

  /** The nearest first. */
  #scopesOf({ id, workDir = this.workDirOf(id) }: Placed): string[] {
    return [`batch:${id}`, ...(workDir ? foldersAbove(workDir).map(pathScope) : []), ""];
  }

  #lookUp<Value>(setting: Setting<Value>, rows: SettingRow[]): Loaded<Value> {
    const values = new Map(rows.map((row) => [row.scope, setting.schema.parse(JSON.parse(row.value))]));
    const of = (batch: Placed): Value => {
      const scope = values.size > 0 ? this.#scopesOf(batch).find((candidate) => values.has(candidate)) : undefined;
      return scope === undefined ? setting.initial : values.get(scope)!;
    };
    return { values, of };
  }
}
