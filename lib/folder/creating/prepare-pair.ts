import { lstatSync } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage, TiebreakError } from "../../contract/error.ts";
import { newPairRow, shownFirst } from "../../contract/new-rows.ts";
import type { Order } from "../../contract/rows.ts";
import { drawComposite } from "../../images/composite.ts";
import { openOrCreate } from "../batch/open-work-folder.ts";
import type { FolderLock } from "../disk/lock.ts";
import { makeSubfolder } from "../disk/permissions.ts";
import { replaceFile } from "../disk/replace-file.ts";
import { compositeFile, statWorkFile } from "../disk/work-files.ts";
import { hashNamedImage } from "./named-image.ts";

interface PreparedPair {
  pair: string;
  images: Record<Order, string>;
  warnings: string[];
}

/** Both composites: with `a` on the left, then with `b` there. */
async function drawBothWays(a: string, b: string, cell?: number): Promise<[Buffer, Buffer]> {
  try {
    return await Promise.all([drawComposite(a, b, cell), drawComposite(b, a, cell)]);
  } catch (error) {
    if (!errorCode(error)?.startsWith("image-")) throw error;
    // An image's errors leave out its name, for the sake of blind tasks.
    const culprit = await drawComposite(a, a, 1).then(
      () => b,
      () => a,
    );
    throw new TiebreakError("unreadable", "image-unreadable", `${culprit}: ${errorMessage(error)}`);
  }
}

/** Follows no link, which could lead out of the work folder. */
async function writeComposite(lock: FolderLock, file: string, png: Buffer): Promise<void> {
  const folder = path.dirname(file);
  makeSubfolder(folder);
  if (!lstatSync(folder).isDirectory()) {
    throw new TiebreakError("unreadable", "not-a-folder", `${folder} must be a plain folder, but is a link`);
  }
  statWorkFile(file);
  await replaceFile(file, png, () => {
    lock.assertOurs();
    return true;
  });
}

/** Adds the pair unless it is there, and draws it in both of its recorded orders. */
export async function preparePair(workDir: string, fileA: string, fileB: string, cell?: number): Promise<PreparedPair> {
  const a = { file: fileA, sha256: await hashNamedImage(fileA) };
  const b = { file: fileB, sha256: await hashNamedImage(fileB) };
  if (a.sha256 === b.sha256) throw new TiebreakError("invalid", "identical", "the two files are identical");
  const [aFirst, bFirst] = await drawBothWays(fileA, fileB, cell);

  const row = newPairRow(a, b);
  const images = { "1": compositeFile(workDir, row.pair, "1"), "2": compositeFile(workDir, row.pair, "2") };
  const batch = await openOrCreate(workDir);
  const pair = await batch.write(async (writer) => {
    // It may have been added as B A, and picks are read by the orders that were recorded then.
    const recorded = batch.ledger.between(a.sha256, b.sha256) ?? row;
    for (const order of ["1", "2"] as const) {
      await writeComposite(
        batch.lock,
        images[order],
        recorded[shownFirst(recorded, order)].sha256 === a.sha256 ? aFirst : bFirst,
      );
    }
    if (recorded === row) await writer.appendPairs([newPairRow(a, b, images)], { byJudge: true });
    return recorded.pair;
  });
  return { pair, images, warnings: batch.records.warnings() };
}
