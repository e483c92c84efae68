import { PAIRS, VERDICT, WORK_FOLDER } from "../folder/disk/work-files.ts";
import type { BatchListing } from "../review/listing-entry.ts";
import type { Catalog } from "../runtime/catalog/catalog.ts";
import { printWarnings } from "./output.ts";
import { counted, imagesHashed, showProgress } from "./progress.ts";

/** With fewer batches than this, only their images can make reading them long. */
const MANY_BATCHES = 100;
const READ_ONLY_NAMED = 3;

function readingOf({ found, unread }: Catalog["counts"]): string | null {
  const hashed = imagesHashed();
  if (unread === 0 || (found < MANY_BATCHES && !hashed)) return null;
  return `Reading batches: ${counted(found - unread)} of ${counted(found)}${hashed ? `, ${hashed}` : ""}`;
}

function readOnlyWarnings(listings: BatchListing[]): string[] {
  const names = listings.filter((listing) => listing.readOnly).map((listing) => listing.name);
  const more = names.length - READ_ONLY_NAMED;
  return [
    ...names.slice(0, READ_ONLY_NAMED).map((name) => `${name} is read-only: it can be looked at, but takes no votes`),
    ...(more > 0 ? [`read-only batches besides these: ${counted(more)}`] : []),
  ];
}

/** On a terminal, says why the address is late. */
export async function whileSearching<Result>(search: Promise<Result>): Promise<Result> {
  const stop = showProgress(() => (process.stderr.isTTY ? "Looking for batches…" : null));
  return search.finally(stop);
}

/** Tells whoever started the server how the first reading of the batches goes, and what it found amiss. */
export async function reportReading(batches: Catalog): Promise<void> {
  if (batches.counts.found === 0) {
    const usual = `a folder of images with ${WORK_FOLDER}/${PAIRS} or ${WORK_FOLDER}/${VERDICT}`;
    return printWarnings([`no batch is there yet (${usual}); new ones appear by themselves`]);
  }
  let wasShown = false;
  const stop = showProgress(() => {
    const line = readingOf(batches.counts);
    wasShown ||= line !== null;
    return line;
  });
  const listings = await batches.list().finally(stop);
  if (wasShown) process.stderr.write(`Batches read: ${counted(listings.length)}\n`);
  printWarnings(readOnlyWarnings(listings));
}
