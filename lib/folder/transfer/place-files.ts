import { existsSync, lstatSync, renameSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../batch/batch.ts";
import { portableName, relativeFile } from "../disk/file-names.ts";
import { makeSubfolder } from "../disk/permissions.ts";
import { noteReceived, receivedFiles, wasReceived } from "../disk/received.ts";
import { replaceFile } from "../disk/replace-file.ts";
import { WORK_FOLDER } from "../disk/work-files.ts";
import { startOf } from "../snapshot/round.ts";

/** Where a file goes whose name a push has given to another. */
const EARLIER = "earlier";
/** In the work folder: the images that a pull brought, since the folder lacked them. */
export const PULLED = "pulled";

interface Placing extends ImageRef {
  /** What has that name now, and where it goes. */
  displaces?: ImageRef;
}

function uniqueName({ file, sha256 }: ImageRef): string {
  return `${startOf(sha256)}-${portableName(path.posix.basename(file))}`;
}

function taken(file: string, cause: string): TiebreakError {
  return new TiebreakError("conflict", "file-taken", `${file} cannot be stored: ${cause}. Give it another name.`);
}

/** A link could lead the file out of the batch. */
function assertPlainWay(root: string, file: string): void {
  for (let folder = path.posix.dirname(file); folder !== "."; folder = path.posix.dirname(folder)) {
    const stats = existsSync(path.join(root, folder)) && lstatSync(path.join(root, folder));
    if (stats && !stats.isDirectory()) throw taken(file, `${folder} is a file or a link on the server`);
  }
}

/** The pushed files that the batch lacks. An image is its hash, whatever either side calls it. */
export async function filesToPlace(batch: Batch, files: readonly ImageRef[]): Promise<Placing[]> {
  const { root, workDir, images } = batch;
  const { found, references } = await images.survey();
  const known = new Set([...found.keys(), ...references.map(({ sha256 }) => sha256)]);
  const [work, received] = [path.basename(workDir), receivedFiles(workDir)];
  const placings: Placing[] = [];
  for (const { file: pushed, sha256 } of files.filter((file) => !known.has(file.sha256))) {
    const isWorkFile = pushed.startsWith(`${WORK_FOLDER}/`);
    const file = isWorkFile ? work + pushed.slice(WORK_FOLDER.length) : pushed;
    assertPlainWay(root, file);
    const isThere = lstatSync(path.join(root, file), { throwIfNoEntry: false }) !== undefined;
    if (!isThere) placings.push({ file, sha256 });
    if (!isThere || isWorkFile) continue;
    const old = (await images.hashes.of(path.join(root, file)))?.sha256;
    if (old === sha256) continue;
    if (!old || received.get(file) !== old)
      throw taken(file, "the server has another file of that name, which was not pushed");
    // A candidate goes on counting. Anything else is put where no search for images finds it.
    const folder = found.has(old) ? EARLIER : `${work}/${EARLIER}`;
    placings.push({ file, sha256, displaces: { file: `${folder}/${uniqueName({ file, sha256: old })}`, sha256: old } });
  }
  return placings;
}

function makeWay(root: string, file: string): string {
  assertPlainWay(root, file);
  const folders = file.split("/").slice(0, -1);
  folders.forEach((_, depth) => makeSubfolder(path.join(root, ...folders.slice(0, depth + 1))));
  return path.join(root, file);
}

/** Call it in a write. No file is overwritten. */
export async function placeFiles(
  batch: Batch,
  placings: readonly Placing[],
  read: (sha256: string) => Promise<Buffer>,
): Promise<void> {
  const { root, workDir } = batch;
  const note = async (files: readonly ImageRef[]): Promise<void> => {
    if (files.length > 0 && wasReceived(workDir))
      await noteReceived(
        workDir,
        files.map(({ file, sha256 }) => [file, sha256]),
      );
  };
  // Each is noted before it is there, so that a crash leaves no file that the next push would take for the server's own.
  await note(placings.flatMap(({ displaces }) => displaces ?? []));
  for (const { file, displaces } of placings)
    if (displaces) renameSync(path.join(root, file), makeWay(root, displaces.file));
  await note(placings);
  for (const { file, sha256 } of placings) await replaceFile(makeWay(root, file), await read(sha256));
  await batch.images.survey();
}

/** Gives the image's path in the batch's folder. */
export async function placePulled({ root, workDir }: Batch, image: ImageRef, bytes: Buffer): Promise<string> {
  const file = relativeFile(root, path.join(workDir, PULLED, uniqueName(image)));
  await replaceFile(makeWay(root, file), bytes);
  return file;
}
