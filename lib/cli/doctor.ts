import { accessSync, constants, existsSync, statSync } from "node:fs";
import path from "node:path";
import { errorMessage } from "../contract/error.ts";
import { assertPostgresUrl, sqliteFile } from "../db/database.ts";
import { checkClock } from "../folder/doctor/clock.ts";
import { checkSpace, isOnNetwork } from "../folder/doctor/disk.ts";
import { examine } from "../folder/doctor/examine.ts";
import { grouped, type Trouble } from "../folder/doctor/trouble.ts";
import { printResult } from "./output.ts";
import { causeOf, dataPath, servedDirectory } from "./serve-folders.ts";

function nearestExisting(place: string): string {
  return existsSync(place) || path.dirname(place) === place ? place : nearestExisting(path.dirname(place));
}

/** It makes nothing: a data directory that root had made would be closed to the server. */
async function checkData(place: string, usesSqlite: boolean): Promise<Trouble[]> {
  const existing = nearestExisting(place);
  try {
    if (!statSync(existing).isDirectory()) throw new Error(`${existing} is a file`);
    for (const written of [existing, sqliteFile(place)].filter(existsSync)) accessSync(written, constants.W_OK);
  } catch (error) {
    const what = `This user cannot write to the data directory (${causeOf(error)}), so the server would not start.`;
    const remedy = "Give it to the server's user with `chown -R`, or choose another with --data.";
    return [{ check: "permissions", severity: "problem", what, remedy, place }];
  }
  const space = await checkSpace(existing);
  if (!usesSqlite || !(await isOnNetwork(existing))) return space;
  const what = "The data directory is on a network volume, where SQLite can lose data.";
  const remedy = "Choose a local disk with --data, or use PostgreSQL.";
  return [...space, { check: "file-system", severity: "problem", what, remedy, place }];
}

async function checkPostgres(url: string): Promise<Trouble[]> {
  try {
    assertPostgresUrl(url);
    const { theirs, before, after } = await (await import("../db/postgres-clock.ts")).readPostgresClock(url);
    return checkClock("the database's", theirs, before, after);
  } catch (error) {
    const remedy = "Check DATABASE_URL and that PostgreSQL is running, or unset it to use SQLite.";
    return [{ check: "database", severity: "problem", what: errorMessage(error), remedy }];
  }
}

export async function doctor(dir: string, options: { data?: string }): Promise<void> {
  const [directory, data, url] = [servedDirectory(dir), dataPath(options.data), process.env.DATABASE_URL];
  const { batches, troubles } = await examine(directory);
  const found = grouped([...troubles, ...(await checkData(data, !url)), ...(url ? await checkPostgres(url) : [])]);
  printResult(
    { directory, data, batches, found },
    found.every(({ severity }) => severity === "warning"),
  );
}
