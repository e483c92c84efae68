import path from "node:path";
import type { ImageRef } from "../../contract/rows.ts";
import { isObject, textIn, type JsonObject } from "../../contract/verdict.ts";
import type { FileHashes } from "../disk/file-hashes.ts";
import { isNetworkPath, relativeFile } from "../disk/file-names.ts";
import { imagesNamedIn, type NamedImage } from "./brief-images.ts";
import { entriesOf } from "./find-batches.ts";
import { imageFilesUnder } from "./image-files.ts";

/** An image that belongs to the brief, and is no candidate. */
export interface Reference extends ImageRef {
  /** The real path. */
  path: string;
  label: string;
}

interface ReferenceFile extends NamedImage {
  /** As verdict.json has it. */
  sha256?: string;
}

export function isReferenceFolder(name: string): boolean {
  return /^(refs|references)$/i.test(name);
}

/** The rows of the verdict's `references`. Someone who writes them by hand may give a name alone. */
export function listedReferences(verdict: JsonObject | null): ReferenceFile[] {
  const rows: unknown[] = Array.isArray(verdict?.references) ? verdict.references : [];
  return rows.flatMap((row) => {
    const { file, label, sha256 } = isObject(row) ? row : ({ file: row } as JsonObject);
    if (typeof file !== "string" || isNetworkPath(file)) return [];
    return { file: file.replaceAll("\\", "/"), label: textIn(label), sha256: textIn(sha256) || undefined };
  });
}

/** Every file that is meant as a reference, whether it is there or not, and the folders that were searched for them. */
export async function referenceFiles(
  root: string,
  verdict: JsonObject | null,
  inBrief = imagesNamedIn(textIn(verdict?.brief)),
): Promise<{ files: ReferenceFile[]; folders: string[] }> {
  const folders = entriesOf(root).flatMap(({ name }) => (isReferenceFolder(name) ? name : []));
  const found = await Promise.all(folders.sort().map((name) => imageFilesUnder(path.join(root, name), false)));
  const inFolders = found.flat().map((file) => ({ file: relativeFile(root, file), label: "" }));
  return {
    files: [...listedReferences(verdict), ...(await inBrief), ...inFolders],
    folders: [...new Set([...folders, ...inFolders.map(({ file }) => path.posix.dirname(file))])],
  };
}

/** Hashes them. An image that is a candidate stays one, and a listed one that was renamed is known by its hash. */
export async function locateReferences(
  root: string,
  files: readonly ReferenceFile[],
  hashes: FileHashes,
  isCandidate: (sha256: string) => boolean,
): Promise<{ references: Reference[]; absent: string[] }> {
  const labels = new Map(files.map(({ sha256, label }) => [sha256, label]));
  const found = new Map<string, Reference>();
  const absent: ReferenceFile[] = [];
  for (const named of files) {
    const { file } = named;
    const hashed = await hashes.of(path.resolve(root, file));
    if (!hashed) absent.push(named);
    if (!hashed || found.has(hashed.sha256) || isCandidate(hashed.sha256)) continue;
    const label = named.label || labels.get(hashed.sha256) || path.posix.parse(file).name;
    found.set(hashed.sha256, { file, sha256: hashed.sha256, path: hashed.path, label });
  }
  return {
    references: [...found.values()],
    absent: [...new Set(absent.flatMap(({ file, sha256 = "" }) => (found.has(sha256) ? [] : file)))],
  };
}

/** The files, relative to the folder, that are not meant as references. */
export async function withoutReferences(
  root: string,
  verdict: JsonObject | null,
  files: readonly string[],
): Promise<string[]> {
  const meant = new Set((await referenceFiles(root, verdict)).files.map(({ file }) => path.posix.normalize(file)));
  return files.filter((file) => !meant.has(file));
}
