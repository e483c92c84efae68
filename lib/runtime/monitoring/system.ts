import { rm } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { describeDatabase, type DatabaseView } from "../../db/describe.ts";
import { Staging } from "../../folder/creating/staging.ts";
import { diskOf, sizeOnDisk, type Disk, type Size } from "../../folder/disk/disk-use.ts";
import { entriesOf } from "../../folder/search/find-batches.ts";
import { log } from "../../log/log.ts";
import { KEPT_RESULTS, RENDITIONS } from "../data-folders.ts";
import { clearResults } from "../kept-results.ts";
import type { Runtime } from "../runtime.ts";

/** For each sum. A served folder may hold millions of files. */
const PATIENCE_MS = 2000;
/** What an upgrade or a restore has kept. */
const COPY_NAME = /^(tiebreak-before-|before-restore-)/;

interface SystemView {
  version: string;
  node: string;
  host: string;
  startedAt: string;
  database: DatabaseView;
  disks: (Omit<Disk, "device"> & { folders: string[] })[];
  /** Those that cannot be reached, and so are on no disk. */
  missing: string[];
}

type Clearable = "renditions" | "results" | "uploads";

type DiskUse = Record<Clearable | "served" | "archived" | "data" | "copies", Size>;

export async function viewSystem({ db, options }: Runtime): Promise<SystemView> {
  const disks = new Map<number, SystemView["disks"][number]>();
  const missing: string[] = [];
  for (const folder of [...options.directories, options.dataDir]) {
    const found = await diskOf(folder).catch(() => void missing.push(folder));
    if (!found) continue;
    const { device, ...space } = found;
    disks.set(device, { ...space, folders: [...(disks.get(device)?.folders ?? []), folder] });
  }
  return {
    version: manifest.version,
    node: process.versions.node,
    host: hostname(),
    startedAt: new Date(performance.timeOrigin).toISOString(),
    database: await describeDatabase(db, options.dataDir, options.databaseUrl),
    disks: [...disks.values()],
    missing,
  };
}

function placesOf({ options: { directories, dataDir } }: Runtime, what: Clearable): string[] {
  if (what === "uploads") return directories.flatMap(Staging.abandoned);
  return [path.join(dataDir, what === "renditions" ? RENDITIONS : KEPT_RESULTS)];
}

export async function measureDiskUse(runtime: Runtime): Promise<DiskUse> {
  const { batches, options } = runtime;
  const archived = (await batches.list({ partial: true }))
    .flatMap(({ id, stage }) => (stage === "archived" && batches.workDirOf(id)) || [])
    .map((workDir) => path.dirname(workDir));
  const copies = entriesOf(options.dataDir).flatMap(({ name }) =>
    COPY_NAME.test(name) ? path.join(options.dataDir, name) : [],
  );
  return {
    served: await sizeOnDisk(options.directories, PATIENCE_MS),
    archived: await sizeOnDisk(archived, PATIENCE_MS),
    uploads: await sizeOnDisk(placesOf(runtime, "uploads"), PATIENCE_MS),
    data: await sizeOnDisk([options.dataDir], PATIENCE_MS),
    copies: await sizeOnDisk(copies, PATIENCE_MS),
    renditions: await sizeOnDisk(placesOf(runtime, "renditions"), PATIENCE_MS),
    results: await sizeOnDisk(placesOf(runtime, "results"), PATIENCE_MS),
  };
}

/** Removes only what is made again when it is needed, or was given up. Gives the bytes that went. */
export async function clear(runtime: Runtime, what: Clearable): Promise<number> {
  const places = placesOf(runtime, what);
  const before = await sizeOnDisk(places);
  if (what === "renditions") await runtime.renditions.clear();
  else if (what === "results") await clearResults(places[0]!);
  else for (const place of places) await rm(place, { recursive: true, force: true });
  const bytes = Math.max(0, before.bytes - (await sizeOnDisk(places)).bytes);
  log.info("cleared", { what, bytes });
  return bytes;
}
