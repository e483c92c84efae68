import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./debian.mjs";

const DEBIAN = "/usr/lib/postgresql";

/** @returns {string | undefined} The folder of PostgreSQL's server programs. */
export function findPostgres() {
  const debians = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => path.join(DEBIAN, version, "bin")) : [];
  const folders = [...debians, ...(process.env.PATH ?? "").split(path.delimiter)];
  return folders.find((folder) => ["initdb", "postgres"].every((name) => existsSync(path.join(folder, name))));
}

export function providePostgres() {
  if (!findPostgres()) installPackages("postgresql");
  if (!findPostgres()) console.log("SKIPPED: the tests on PostgreSQL. Install its server (initdb) to run them.");
}
