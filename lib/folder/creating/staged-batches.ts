import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import path from "node:path";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { relativeFile } from "../disk/file-names.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS, VERDICT, WORK_FOLDER } from "../disk/work-files.ts";
import { VerdictFile } from "../records/verdict-file.ts";
import { workFoldersUnder } from "../search/folder-tree.ts";
import { imageFilesUnder } from "../search/image-files.ts";
import { withoutReferences } from "../search/references.ts";
import { initVerdict } from "./init-verdict.ts";
import { refusedUpload } from "./staging.ts";
import { checkImages } from "./usable-images.ts";

/** Goes down through folders that only wrap one other. */
export function unwrapped(folder: string): string {
  const [only, other] = readdirSync(folder, { withFileTypes: true });
  if (!only?.isDirectory() || other || only.name === WORK_FOLDER) return folder;
  return unwrapped(path.join(folder, only.name));
}

/** A verdict that was sent lying beside its images goes where every reader looks for it. */
function gatherLooseRecords(root: string): void {
  const loose = [VERDICT, PAIRS, MATCHES, OTHER_LOOKS, JOURNAL].filter((name) => existsSync(path.join(root, name)));
  const workDir = path.join(root, WORK_FOLDER);
  if (loose.length === 0 || existsSync(workDir)) return;
  mkdirSync(workDir);
  for (const name of loose) renameSync(path.join(root, name), path.join(workDir, name));
}

async function batchOfBareImages(root: string): Promise<void> {
  const all = (await imageFilesUnder(root)).map((file) => relativeFile(root, file));
  const files = await withoutReferences(root, null, all);
  const { usable, unusable } = await checkImages(root, files, new FileHashes());
  const warnings = unusable.map(({ warning }) => warning);
  if (usable.length < 2) {
    const cause = `it holds no batch: no ${WORK_FOLDER}/${VERDICT}, no ${PAIRS}, and fewer than two images`;
    throw refusedUpload([cause, ...warnings.slice(0, 3)].join("; "));
  }
  const images = usable.map(({ file }) => path.join(root, file));
  await initVerdict(path.join(root, WORK_FOLDER), images, {});
}

/** Checks the batches in a staged folder, and gives their work folders relative to it. Bare images become a batch. */
export async function stagedBatches(root: string): Promise<string[]> {
  gatherLooseRecords(root);
  const workDirs = await workFoldersUnder(root);
  if (workDirs.length === 0) {
    await batchOfBareImages(root);
    return [WORK_FOLDER];
  }
  for (const workDir of workDirs) {
    const name = relativeFile(root, workDir);
    if (name === "") throw refusedUpload(`it has both ${PAIRS} and ${WORK_FOLDER} at its top`);
    if ((await imageFilesUnder(path.dirname(workDir))).length === 0) {
      throw refusedUpload(`${name} came without its images; send the folder that holds both`);
    }
    try {
      new VerdictFile(workDir).read();
    } catch (error) {
      throw isTiebreakError(error) ? refusedUpload(`${name}: ${errorMessage(error)}`) : error;
    }
  }
  return workDirs.map((workDir) => path.relative(root, workDir));
}
