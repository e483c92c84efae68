import { createHash } from "node:crypto";
import { createReadStream, realpathSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { isImageName } from "../../contract/image-name.ts";
import { formatVerdict } from "../../contract/verdict-text.ts";
import { newItems, newVerdict } from "../../contract/verdict.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf } from "../../folder/batch/newcomers.ts";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import { isInside, relativeFile } from "../../folder/disk/file-names.ts";
import { VERDICT, WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { bundleContents, type BundleContents } from "../../folder/results/bundle-contents.ts";
import { findWorkFolder } from "../../folder/search/find-batches.ts";
import { imageFilesUnder } from "../../folder/search/image-files.ts";
import { withoutReferences } from "../../folder/search/references.ts";
import type { PushedFile } from "./push-list.ts";

export interface OutgoingFile extends PushedFile {
  open: () => AsyncIterable<Buffer> | Iterable<Buffer>;
}

/** What a push offers of a folder. Nothing in the folder is written. */
interface Outgoing {
  /** The folder's own name. */
  name: string;
  files: OutgoingFile[];
  warnings: string[];
}

async function described(contents: BundleContents): Promise<OutgoingFile[]> {
  const files: OutgoingFile[] = [];
  for (const [file, content] of contents) {
    const open = Buffer.isBuffer(content) ? () => [content] : content;
    const hash = createHash("sha256");
    let size = 0;
    for await (const chunk of open()) {
      hash.update(chunk);
      size += chunk.length;
    }
    files.push({ file, sha256: hash.digest("hex"), size, open });
  }
  return files;
}

async function outgoingBatch(workDir: string): Promise<Outgoing> {
  const batch = await Batch.open(workDir);
  const contents = await bundleContents(batch);
  for (const image of await newcomersOf(batch)) contents.set(image.file, () => createReadStream(image.path));
  const { locations, warnings } = await batch.snapshot();
  const home = realpathSync.native(batch.root);
  // Anybody may have written the verdict, which must not make a push give away other files of this machine.
  const foreign = [...locations.found.values(), ...locations.references].find(
    (image) => !isInside(home, image.path) && !isImageName(image.path),
  );
  if (foreign)
    throw new TiebreakError(
      "invalid",
      "not-an-image",
      `${foreign.file} is outside the batch's folder, and is no image`,
    );
  return { name: path.basename(batch.root), files: await described(contents), warnings };
}

/** Images alone become a batch that nobody has compared yet, as in an upload. */
async function outgoingImages(root: string): Promise<Outgoing> {
  const { checkImages } = await import("../../folder/creating/usable-images.ts");
  const all = (await imageFilesUnder(root)).map((file) => relativeFile(root, file));
  const { usable, unusable } = await checkImages(root, all, new FileHashes());
  const candidates = new Set(await withoutReferences(root, null, all));
  const items = newItems(
    [],
    usable.filter(({ file }) => candidates.has(file)),
  );
  if (items.length === 0) throw new TiebreakError("not-found", "no-batch", `${root} holds neither a batch nor images`);
  const contents: BundleContents = new Map(
    usable.map(({ file }) => [file, () => createReadStream(path.join(root, file))]),
  );
  contents.set(`${WORK_FOLDER}/${VERDICT}`, Buffer.from(formatVerdict({ ...newVerdict(), items })));
  return {
    name: path.basename(root),
    files: await described(contents),
    warnings: unusable.map(({ warning }) => warning),
  };
}

export function outgoingOf(directory: string): Promise<Outgoing> {
  const workDir = findWorkFolder(directory);
  return workDir === undefined ? outgoingImages(path.resolve(directory)) : outgoingBatch(workDir);
}
