import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import envPaths from "env-paths";
import { errorCode, errorMessage, TiebreakError } from "../contract/error.ts";
import { sqliteFile } from "../db/database.ts";

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EEXIST: "it is a file",
  ENOTDIR: "a part of its path is a file",
};

export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? errorMessage(error);
}

/** The real path of a DIR to serve. */
export function servedDirectory(directory: string): string {
  try {
    if (statSync(directory).isDirectory()) {
      accessSync(directory, constants.R_OK | constants.X_OK);
      return realpathSync.native(directory);
    }
  } catch (error) {
    const message =
      errorCode(error) === "ENOENT" ? `no folder ${directory}` : `cannot read ${directory}: ${causeOf(error)}`;
    throw new TiebreakError("not-found", "no-directory", message);
  }
  throw new TiebreakError("invalid", "no-directory", `${directory} is a file; name the folder that holds the batch`);
}

/** The one given, or the environment's, or the platform's usual place. */
export function dataPath(given: string | undefined): string {
  return path.resolve(given ?? (process.env.TIEBREAK_DATA?.trim() || envPaths("tiebreak", { suffix: "" }).data));
}

/** The same. It is made if need be, and known to be writable. */
export function dataDirectory(given: string | undefined): string {
  const directory = dataPath(given);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    for (const written of [directory, sqliteFile(directory)].filter(existsSync)) accessSync(written, constants.W_OK);
  } catch (error) {
    const message = `cannot write to the data directory ${directory}: ${causeOf(error)}; choose another with --data`;
    throw new TiebreakError("unavailable", "data-directory", message);
  }
  return directory;
}
