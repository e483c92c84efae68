import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { formatLine } from "../../contract/new-rows.ts";
import { restatementOf } from "../../ranking/restate.ts";
import type { Batch } from "../batch/batch.ts";
import { linesAfter } from "../disk/append.ts";
import {
  COMPOSITES,
  isWritable,
  JOURNAL,
  judgeAppendingError,
  JUDGEMENT,
  MATCHES,
  OTHER_LOOKS,
  PAIRS,
  statWorkFile,
  VERDICT,
  WORK_FOLDER,
} from "../disk/work-files.ts";
import { KEPT_FOLDER } from "../records/kept-file.ts";
import { withRestatement } from "../records/restate-file.ts";
import { unsavedSummary } from "../records/summary-records.ts";
import { stamped } from "../records/writer.ts";
import { Locations, type Located } from "../search/locator.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { verdictText } from "./save-verdict.ts";

const ATTEMPTS = 5;
/** Where an image goes whose path would not stay inside the bundle. */
const ELSEWHERE = "elsewhere";

/** The files of a copy of a batch, by their paths in it. Large ones are read only when their turn comes. */
export type BundleContents = Map<string, Buffer | (() => AsyncIterable<Buffer>)>;

export function staysInside(file: string): boolean {
  return !/^[A-Za-z]:|\\/.test(file) && file.split("/").every((part) => !["", ".", ".."].includes(part));
}

function placeInside({ file, sha256 }: Located): string {
  const name = path.posix.basename(file.replaceAll("\\", "/"));
  return staysInside(file) ? file : `${ELSEWHERE}/${sha256.slice(0, 12)}-${name}`;
}

/** The same images, each under a path that a zip can hold. */
function relocated({ found, missing, hashes, references }: Locations): Locations {
  const locations = new Locations();
  locations.references = references.map((reference) => ({ ...reference, file: placeInside(reference) }));
  for (const [sha256, image] of found) {
    const file = placeInside(image);
    locations.found.set(sha256, { ...image, file });
    locations.hashes.set(file, sha256);
  }
  for (const [file, sha256] of hashes) if (staysInside(path.posix.normalize(file))) locations.hashes.set(file, sha256);
  for (const [sha256, file] of missing) locations.missing.set(sha256, file);
  return locations;
}

async function* unchangedBytes(image: Located): AsyncIterable<Buffer> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(image.path) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") === image.sha256) return;
  throw new TiebreakError("conflict", "image-changed", `${image.file} changed during the export; export again`);
}

/** Plain files only: a link could lead anywhere. Names with a leading dot, such as the lock's, are left out. */
function plainFilesUnder(folder: string, prefix: string = ""): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const name = prefix + entry.name;
    // A number after the extension marks a file that is being replaced.
    if (entry.name.startsWith(".") || name === KEPT_FOLDER || /\.(jsonl?|md)\.\d+$/.test(name)) return [];
    if (entry.isDirectory()) return plainFilesUnder(path.join(folder, entry.name), `${name}/`);
    return entry.isFile() && staysInside(name) ? [name] : [];
  });
}

/** A record as it must be beside the verdict that the bundle gets. Null if there is none. */
function completed({ workDir, ledger, records }: Batch, name: string): Buffer | null {
  const { pairs, rows } = records.copies.missing;
  const lacking = { [PAIRS]: pairs, [MATCHES]: rows, [JOURNAL]: unsavedSummary(records).map(stamped) }[name] ?? [];
  const file = path.join(workDir, name);
  const written = statWorkFile(file) && readFileSync(file);
  if (!written && (lacking.length === 0 || name === JOURNAL)) return null;
  const bytes = written ?? Buffer.alloc(0);
  const whole = Buffer.concat([bytes, linesAfter(bytes, lacking.map(formatLine).join(""))]);
  return name === MATCHES ? withRestatement(whole, restatementOf(ledger).rows) : whole;
}

/** Null if a row came while the files were read. */
async function contentsAtRest(batch: Batch): Promise<BundleContents | null> {
  await batch.catchUp();
  const { revision, workDir } = batch;
  const snapshot = new Snapshot(revision, await batch.ranked(), relocated(await batch.images.survey()), batch.verdict);
  const contents: BundleContents = new Map();
  const inWork = (name: string): string => `${WORK_FOLDER}/${name}`;

  // A work folder of another name may hold anything, even other batches, so only what is known comes from it.
  const isUsual = path.basename(workDir) === WORK_FOLDER;
  for (const name of plainFilesUnder(workDir).filter((file) => isUsual || file.startsWith(`${COMPOSITES}/`))) {
    contents.set(inWork(name), () => createReadStream(path.join(workDir, name)));
  }
  for (const name of [PAIRS, MATCHES, OTHER_LOOKS, JOURNAL, JUDGEMENT]) {
    const bytes = completed(batch, name);
    if (bytes) contents.set(inWork(name), bytes);
  }
  contents.set(inWork(VERDICT), Buffer.from(verdictText(batch, snapshot)));
  for (const [file, sha256] of snapshot.locations.hashes) {
    const image = snapshot.locations.found.get(sha256);
    if (image) contents.set(path.posix.normalize(file), () => unchangedBytes(image));
  }
  for (const reference of snapshot.locations.references) contents.set(reference.file, () => unchangedBytes(reference));
  await batch.catchUp();
  return batch.revision === revision ? contents : null;
}

/** One moment of a batch, restated and with a current verdict. The batch's own files stay as they are. */
export async function bundleContents(batch: Batch): Promise<BundleContents> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // The lock holds votes back, and is taken only once one has got in the way.
    const takesLock = attempt > 0 && isWritable(batch.workDir);
    const contents = await (takesLock ? batch.withLock(() => contentsAtRest(batch)) : contentsAtRest(batch));
    if (contents) return contents;
  }
  throw judgeAppendingError();
}
