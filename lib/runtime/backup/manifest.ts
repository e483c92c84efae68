import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { errorMessage, TiebreakError } from "../../contract/error.ts";
import { sqliteFile } from "../../db/database.ts";
import { hashFile } from "../../folder/disk/file-hashes.ts";
import { compareWorkFolder } from "../../folder/transfer/work-folder-copy.ts";

/** Written last, so a backup that has it is whole. */
export const MANIFEST = "backup.json";
export const FORMAT = 1;

const staysInside = (name: string): boolean => name.split(/[\\/]/).every((part) => !["", ".", ".."].includes(part));
const innerPath = z.string().refine(staysInside, "must be a path inside its folder");

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  release: z.string(),
  createdAt: z.string(),
  /** Null where a restore replaced only work folders, and kept those. */
  database: z
    .object({ from: z.enum(["sqlite", "postgres"]), sha256: z.string(), rows: z.record(z.string(), z.number()) })
    .nullable(),
  workFolders: z.array(
    z.object({
      /** The real path of the DIR under which it was found, and its own, as that machine wrote them. */
      directory: z.string(),
      workDir: z.string(),
      /** Where it is in the backup. */
      copy: innerPath,
      files: z.record(innerPath, z.string()),
    }),
  ),
});

export type Manifest = z.infer<typeof manifestSchema>;

function damaged(source: string, cause: string): TiebreakError {
  return new TiebreakError("unreadable", "backup-damaged", `the backup ${source} is damaged: ${cause}`);
}

function readManifest(source: string): Manifest {
  const file = path.join(source, MANIFEST);
  if (!existsSync(file)) {
    throw new TiebreakError(
      "not-found",
      "no-backup",
      `${source} is no backup, or was not finished: it has no ${MANIFEST}`,
    );
  }
  const text = readFileSync(file, "utf8");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw damaged(source, `${MANIFEST} is not JSON: ${errorMessage(error)}`);
  }
  if (z.object({ format: z.number().gt(FORMAT) }).safeParse(value).success) {
    throw new TiebreakError(
      "conflict",
      "backup-newer",
      `${source} was written by a newer Tiebreak; upgrade to restore it`,
    );
  }
  const { data, error } = manifestSchema.safeParse(value);
  if (error) throw damaged(source, `in ${MANIFEST}, ${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}`);
  return data;
}

/** Gives a backup's manifest, once every file is found to be as it was written. */
export async function checkedManifest(source: string): Promise<Manifest> {
  const manifest = readManifest(source);
  const database = sqliteFile(source);
  if (manifest.database) {
    if (!existsSync(database)) throw damaged(source, `${path.basename(database)} is missing`);
    if ((await hashFile(database)) !== manifest.database.sha256)
      throw damaged(source, `${path.basename(database)} has changed`);
  }
  for (const { copy, files } of manifest.workFolders) {
    const { missing, changed } = await compareWorkFolder(path.join(source, copy), files);
    if (missing[0]) throw damaged(source, `${copy}/${missing[0]} is missing`);
    if (changed[0]) throw damaged(source, `${copy}/${changed[0]} has changed`);
  }
  return manifest;
}
