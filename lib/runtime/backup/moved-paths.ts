import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Database } from "../../db/database.ts";
import { inodeOf } from "../../folder/search/folder-traits.ts";
import { folderOfScope, pathScope } from "../../review/folder-scopes.ts";
import { FOLDER_INODE } from "../../review/settings.ts";

export interface Move {
  from: string;
  to: string;
}

/** Also of a path whose last parts are still to be made. */
export function realPathOf(given: string): string {
  const file = path.resolve(given);
  if (existsSync(file) || path.dirname(file) === file) return realpathSync.native(file);
  return path.join(realPathOf(path.dirname(file)), path.basename(file));
}

/** The path may be another system's. */
function partsOf(file: string): string[] {
  return file.split(file.startsWith("/") ? "/" : /[\\/]/).filter(Boolean);
}

/** Where the paths in a backup are now. */
export class MovedPaths {
  /** The most exact first. */
  readonly #moves: (Move & { parts: string[]; isUsed: boolean })[];

  constructor(moves: readonly Move[]) {
    this.#moves = moves
      .map(({ from, to }) => ({ from, to: realPathOf(to), parts: partsOf(from), isUsed: false }))
      .sort((x, y) => y.parts.length - x.parts.length);
  }

  now(old: string): string {
    const parts = partsOf(old);
    const move = this.#moves.find((each) => each.parts.every((part, at) => parts[at] === part));
    if (!move) return old;
    move.isUsed = true;
    return path.join(move.to, ...parts.slice(move.parts.length));
  }

  /** The old paths that nothing so far was under, which are likely mistyped. */
  get unused(): string[] {
    return this.#moves.filter(({ isUsed }) => !isUsed).map(({ from }) => from);
  }
}

/** The folders that a database names: those with defaults, and batches' work folders. */
export async function pathsIn(db: Database): Promise<string[]> {
  const scopes = await db.setting.groupBy({ by: ["scope"] });
  const places = await db.batchPlace.findMany({ where: { workDir: { not: "" } }, select: { workDir: true } });
  return [...places.map(({ workDir }) => workDir), ...scopes.flatMap(({ scope }) => folderOfScope(scope) ?? [])];
}

/** Batches keep their ids, and folders their defaults. Call it once the folders are in place, since it notes their inodes. */
export async function carryPaths(db: Database, moved: MovedPaths): Promise<void> {
  const settings = (await db.setting.findMany()).flatMap(({ scope, name, value }) => {
    const old = folderOfScope(scope);
    if (old === null) return [];
    const folder = moved.now(old);
    const inode = name === FOLDER_INODE && inodeOf(folder);
    return [
      {
        hasMoved: folder !== old,
        row: { scope: pathScope(folder), name, value: inode ? JSON.stringify(inode) : value },
      },
    ];
  });
  // Defaults that arrive at a path take the place of those that it had.
  const arrivals = new Set(settings.filter(({ hasMoved }) => hasMoved).map(({ row }) => row.scope));
  const kept = settings.filter(({ hasMoved, row }) => hasMoved || !arrivals.has(row.scope));
  const places = await db.batchPlace.findMany({ where: { workDir: { not: "" } } });
  await db.$transaction(async (tx) => {
    await tx.setting.deleteMany({ where: { scope: { startsWith: pathScope("") } } });
    await tx.setting.createMany({
      data: [...new Map(kept.map(({ row }) => [`${row.name} ${row.scope}`, row])).values()],
    });
  });
  for (const { id, workDir } of places) {
    if (moved.now(workDir) !== workDir)
      await db.batchPlace.update({ where: { id }, data: { workDir: moved.now(workDir), stamp: "" } });
  }
}
