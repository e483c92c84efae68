import { existsSync } from "node:fs";
import path from "node:path";
import type { Peers } from "../../db/peers.ts";
import { settingEverywhere } from "../../db/tables/settings.ts";
import { inodeOf } from "../../folder/search/folder-traits.ts";
import type { Context } from "../../review/context.ts";
import { foldersAbove, pathScope } from "../../review/folder-scopes.ts";
import { deriveAgain } from "../../review/rulings/derive-again.ts";
import { markAllDirty } from "../../review/rulings/write-rulings.ts";
import { FOLDER_INODE } from "../../review/settings.ts";
import { RULE } from "../../review/tasks/rule.ts";
import type { Move } from "./batch-ids.ts";

/** The folders with defaults that moved along with a batch: the new path of each, by its old one. */
function foldersMoved({ from, to }: Move, inodes: ReadonlyMap<string, string>): [string, string][] {
  const now = foldersAbove(to.workDir);
  return foldersAbove(from.workDir).flatMap((old, up): [string, string][] => {
    const [inode, folder] = [inodes.get(pathScope(old)), now[up]];
    if (inode === undefined || folder === undefined || folder === old) return [];
    // A served directory that was restored elsewhere has new inodes, but its batches have their names.
    const isRestored = from.name === to.name && path.basename(old) === path.basename(folder) && !existsSync(old);
    return isRestored || inodeOf(folder) === inode ? [[old, folder]] : [];
  });
}

/** What follows when batches move: their folders' defaults go along, and their rulings follow the rule they come under. */
export class Moves {
  readonly #unfinished = new Set<string>();
  #finishing: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: Context & { peers: Peers }) {}

  /** Changes only the database, since the batches are not yet to be found at their new places. */
  async prepare(moves: readonly Move[]): Promise<void> {
    const before = await this.host.settings.load(RULE);
    await this.#carryDefaults(moves);
    const after = await this.host.settings.load(RULE);
    for (const { id, from, to } of moves) {
      if (before.of({ id, workDir: from.workDir }) !== after.of({ id, workDir: to.workDir }))
        await markAllDirty(this.host, id);
    }
    // A vote that crossed the move is dirty too.
    const dirty = new Set((await this.host.db.dirtyQuestion.groupBy({ by: ["batchId"] })).map((row) => row.batchId));
    for (const { id } of moves) if (dirty.has(id)) this.#unfinished.add(id);
  }

  /** Starts to write the rulings. It does not wait, since opening a batch may wait for the sweep that calls this. */
  finish(): void {
    const ids = [...this.#unfinished];
    this.#unfinished.clear();
    if (ids.length > 0) this.#finishing = this.#finishing.then(() => deriveAgain(this.host, ids));
  }

  async close(): Promise<void> {
    await this.#finishing;
  }

  async #carryDefaults(moves: readonly Move[]): Promise<void> {
    const { db, settings, peers } = this.host;
    const rows = await settingEverywhere(db.sql, FOLDER_INODE);
    const inodes = new Map(rows.map(({ scope, value }) => [scope, JSON.parse(value) as string]));
    const moved = new Map(moves.flatMap((move) => foldersMoved(move, inodes)));
    if (moved.size === 0) return;
    const scopes = new Map([...moved].map(([old, folder]) => [pathScope(old) as string, folder]));
    // All at once, since two folders may have swapped their names.
    await db.$transaction(async ({ setting }) => {
      const carried = await setting.findMany({ where: { scope: { in: [...scopes.keys()] } } });
      await setting.deleteMany({ where: { scope: { in: [...moved].flat().map(pathScope) } } });
      const data = carried.map(({ scope, name, value }) => {
        const folder = scopes.get(scope)!;
        return {
          scope: pathScope(folder),
          name,
          value: name === FOLDER_INODE ? JSON.stringify(inodeOf(folder)) : value,
        };
      });
      await setting.createMany({ data });
    });
    settings.forget();
    peers.tell({ batch: null, isSetting: true });
  }
}
