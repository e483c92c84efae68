import { statSync } from "node:fs";
import { isWritable, PAIRS, VERDICT, WORK_FOLDER } from "../disk/work-files.ts";
import { checkAccess } from "./access.ts";
import { checkDates } from "./clock.ts";
import { checkSpace, isOnNetwork, probeDisk } from "./disk.ts";
import type { Trouble } from "./trouble.ts";

const NO_BATCH: Trouble = {
  check: "batches",
  severity: "warning",
  what: "No batch was found.",
  remedy: `Check the path, unless batches are yet to come. A batch has ${WORK_FOLDER}/${PAIRS} or ${WORK_FOLDER}/${VERDICT}.`,
};

const ON_NETWORK: Trouble = {
  check: "file-system",
  severity: "warning",
  what: "This is a network volume, where rows that two machines append at once can overwrite each other.",
  remedy: "Run the judge on the server's machine, let it finish before people start, or have it use `tiebreak push`.",
};

/** For each disk, the first of these folders that can be written, or else any. */
function onePerDisk(folders: readonly string[]): string[] {
  const chosen = new Map<number, string>();
  for (const folder of folders) {
    const { dev } = statSync(folder);
    if (!chosen.has(dev) || !isWritable(chosen.get(dev)!)) chosen.set(dev, folder);
  }
  return [...chosen.values()];
}

/** What would go wrong if this user served the directory. */
export async function examine(directory: string): Promise<{ batches: number; troubles: Trouble[] }> {
  const { workDirs, troubles } = checkAccess(directory);
  if (workDirs.length === 0) troubles.push(NO_BATCH);
  for (const workDir of workDirs) troubles.push(...checkDates(workDir));
  for (const place of onePerDisk([...workDirs, directory])) {
    troubles.push(...(await checkSpace(place)), ...(isWritable(place) ? await probeDisk(place) : []));
    if (await isOnNetwork(place)) troubles.push({ ...ON_NETWORK, place });
  }
  return { batches: workDirs.length, troubles };
}
