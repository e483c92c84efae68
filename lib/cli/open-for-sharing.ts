import { realpathSync } from "node:fs";
import path from "node:path";
import { Batch } from "../folder/batch/batch.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { isInside } from "../folder/disk/file-names.ts";
import type { Located } from "../folder/search/locator.ts";
import { listedReferences } from "../folder/search/references.ts";

async function isImage(file: string): Promise<boolean> {
  const { probeImage } = await import("../images/probe.ts");
  return probeImage(file).then(Boolean, () => false);
}

/**
 * Opens a batch for an export that carries its images. Anybody may have written the folder, so a file elsewhere counts
 * only if a link in the folder leads to it, it is an image, and the batch has its hash on record. `refused` names the
 * other files that the batch leads to.
 */
export async function openForSharing(workDir: string): Promise<{ batch: Batch; refused: string[] }> {
  const whole = await Batch.open(workDir);
  const { locations, journal } = await whole.snapshot();
  const home = realpathSync.native(whole.root);
  const recorded = new Set([
    ...whole.ledger.images.keys(),
    ...[...whole.items, ...listedReferences(whole.verdict)].map(({ sha256 }) => sha256),
  ]);
  const isOwn = async ({ file, sha256, path: real }: Located): Promise<boolean> =>
    isInside(home, path.resolve(home, file)) && recorded.has(sha256) && isImage(real);

  const outside = [...locations.found.values(), ...locations.references].filter((image) => !isInside(home, image.path));
  const allowed = [home];
  for (const image of outside) if (await isOwn(image)) allowed.push(image.path);
  const batch = await Batch.open(workDir, { hashes: new FileHashes(allowed, whole.images.hashes.known) });
  const { found, references } = await batch.images.survey();
  const usable = new Set([...found.keys(), ...references.map(({ sha256 }) => sha256), ...journal.retired]);
  const refused = outside.filter(({ sha256 }) => !usable.has(sha256));
  return { batch, refused: refused.map(({ file }) => file) };
}
