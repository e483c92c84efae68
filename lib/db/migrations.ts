import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { packageRoot } from "./package-root.ts";

interface Migration {
  name: string;
  sql: string;
}

/** The migrations still to apply, in order. A database that a later release has changed is refused. */
export function pendingMigrations(dialect: "sqlite" | "postgres", applied: readonly string[]): Migration[] {
  const folder = path.join(packageRoot, "prisma", "migrations", dialect);
  const names = readdirSync(folder).sort();
  const unknown = applied.find((name) => !names.includes(name));
  if (unknown) {
    const message = `the database was written by a newer Tiebreak (it has the migration ${unknown}); upgrade to open it`;
    throw new TiebreakError("conflict", "database-newer", message);
  }
  return names
    .filter((name) => !applied.includes(name))
    .map((name) => ({ name, sql: readFileSync(path.join(folder, name), "utf8") }));
}
