import { copyFileSync, chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { checkSqlite } from "../../db/backup/sqlite-file.ts";
import { withDatabase, type Store } from "../../db/backup/stores.ts";
import { openDatabase, sqliteFile } from "../../db/database.ts";
import { migrateSqlite } from "../../db/sqlite-migrate.ts";
import { syncFolder } from "../../folder/disk/append.ts";
import { compareWorkFolder, putBackWorkFolder, type Differences } from "../../folder/transfer/work-folder-copy.ts";
import { checkedManifest, type Manifest } from "./manifest.ts";
import { carryPaths, MovedPaths, pathsIn, type Move } from "./moved-paths.ts";
import { finishBackup, saveDatabase, type WorkFolder } from "./write-backup.ts";

interface RestoreOptions {
  dataDir: string;
  store: Store;
  moves: readonly Move[];
  overwrite?: boolean;
  databaseOnly?: boolean;
}

interface Restored {
  createdAt: string;
  rows: Record<string, number>;
  workFolders: { written: number; unchanged: number };
  /** A backup of what was overwritten. */
  replaced: string | null;
  warnings: string[];
}

type Step = WorkFolder & Differences & { copy: string };

const isOverwriting = ({ changed, added }: Step): boolean => changed.length + added.length > 0;

async function planFolders(source: string, folders: Manifest["workFolders"], moved: MovedPaths): Promise<Step[]> {
  const steps = new Map<string, Step>();
  for (const { copy, files, ...old } of folders) {
    const workDir = moved.now(old.workDir);
    const hasMoved = workDir !== old.workDir;
    if (!hasMoved && !(path.isAbsolute(workDir) && existsSync(old.directory))) {
      const message = `the batches were in ${old.directory}, which is not here; make that folder, or say where they are now with --moved ${old.directory}=NEW`;
      throw new TiebreakError("not-found", "no-directory", message);
    }
    if (steps.has(workDir))
      throw new TiebreakError("invalid", "invalid-move", `--moved puts two batches into ${workDir}`);
    const around = moved.now(old.directory);
    const directory = hasMoved && !workDir.startsWith(around + path.sep) ? path.dirname(workDir) : around;
    steps.set(workDir, {
      directory,
      workDir,
      copy: path.join(source, copy),
      ...(await compareWorkFolder(workDir, files)),
    });
  }
  return [...steps.values()];
}

function overwriteError(store: Store | null, steps: Step[]): TiebreakError {
  const folders =
    steps.length > 0
      ? [`work folders that differ from the backup (${someOf(steps.map(({ workDir }) => workDir))})`]
      : [];
  const what = [...(store ? [store.name] : []), ...folders].join(" and ");
  const other = steps.length > 0 ? ", or --database-only to leave the work folders as they are" : "";
  return new TiebreakError(
    "conflict",
    "would-overwrite",
    `this would overwrite ${what}; add --overwrite to do so${other}`,
  );
}

/** As a backup of its own, so that a restore can be undone by another. */
async function keepReplaced(dataDir: string, store: Store | null, steps: Step[]): Promise<string> {
  const folder = mkdtempSync(path.join(dataDir, `before-restore-${new Date().toISOString().slice(0, 10)}-`));
  let database: Manifest["database"] = null;
  try {
    database = store && (await saveDatabase(folder, store));
  } catch (error) {
    if (!store?.keepDamaged || !/^(SQLITE_(CORRUPT|NOTADB)|database-damaged)/.test(errorCode(error) ?? "")) throw error;
    store.keepDamaged(folder);
  }
  await finishBackup(folder, database, steps);
  return folder;
}

/** Puts the backup's database, checked and migrated, where it can be worked on. Gives the paths that it names. */
async function stageDatabase(source: string, stagingDir: string): Promise<string[]> {
  const staged = sqliteFile(stagingDir);
  copyFileSync(sqliteFile(source), staged);
  // The backup may be read-only.
  chmodSync(staged, 0o600);
  checkSqlite(staged);
  migrateSqlite(staged);
  return withDatabase(openDatabase(stagingDir), pathsIn);
}

/** Every check comes before the first change. */
export async function restoreBackup(source: string, options: RestoreOptions): Promise<Restored> {
  const { dataDir, store } = options;
  const { createdAt, database, workFolders } = await checkedManifest(source);
  const stagingDir = mkdtempSync(path.join(dataDir, "restoring-"));
  try {
    const moved = new MovedPaths(options.moves);
    const named = [
      ...workFolders.map(({ workDir }) => workDir),
      ...(database ? await stageDatabase(source, stagingDir) : []),
    ];
    const paths = [...new Set(named.map((old) => moved.now(old)))];
    if (moved.unused[0] !== undefined) {
      const message = `--moved: nothing in the backup was under ${moved.unused[0]}; it names ${someOf([...new Set(named)]) || "no folder"}`;
      throw new TiebreakError("invalid", "invalid-move", message);
    }
    const steps = await planFolders(source, options.databaseOnly ? [] : workFolders, moved);
    const overwritten = {
      store: (await store.inspect()) && database ? store : null,
      steps: steps.filter(isOverwriting),
    };
    const overwrites = overwritten.store !== null || overwritten.steps.length > 0;
    if (overwrites && !options.overwrite) throw overwriteError(overwritten.store, overwritten.steps);
    const replaced = overwrites ? await keepReplaced(dataDir, overwritten.store, overwritten.steps) : null;

    const bare = steps.map(({ workDir }) => path.dirname(workDir)).filter((root) => !existsSync(root));
    const due = steps.filter((step) => isOverwriting(step) || step.missing.length > 0);
    for (const step of due) await putBackWorkFolder(step.copy, step.workDir, step);
    if (database) {
      await withDatabase(openDatabase(stagingDir), (db) => carryPaths(db, moved));
      await store.replaceWith(stagingDir);
      await syncFolder(dataDir);
    }
    const absent = paths.filter((folder) => !existsSync(folder));
    const warnings = [
      ...(bare.length > 0 ? [`a backup has no images; copy them into ${someOf(bare)}`] : []),
      ...(absent.length > 0
        ? [
            `the database names folders that are not here: ${someOf(absent)}. If they have moved, restore again with --moved OLD=NEW`,
          ]
        : []),
    ];
    const counts = { written: due.length, unchanged: steps.length - due.length };
    return { createdAt, rows: database?.rows ?? {}, workFolders: counts, replaced, warnings };
  } finally {
    rmSync(stagingDir, { recursive: true, force: true });
  }
}
