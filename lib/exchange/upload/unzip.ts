import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { refusedUpload, type Staging } from "../../folder/creating/staging.ts";
import { refuseTooManyFiles, segmentsOf } from "./entry-names.ts";
import { zipNames, type ZipNames } from "./zip-names.ts";

const FILE_TYPE_BITS = 0o170000;
/** No type at all, a plain file, a folder. */
const PLAIN_TYPES = [0, 0o100000, 0o040000];

/** Checks the whole table of contents before any file is unpacked. */
function listFiles(entries: readonly Entry[], names: ZipNames): Map<Entry, string[]> {
  const files = new Map<Entry, string[]>();
  let size = 0;
  for (const entry of entries) {
    const name = names.of(entry);
    const segments = segmentsOf(name);
    const shown = JSON.stringify(name);
    if (!PLAIN_TYPES.includes((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS)) {
      throw refusedUpload(`the entry ${shown} is a link, or no plain file`);
    }
    if (!segments || name.endsWith("/")) continue;
    if (entry.isEncrypted()) throw refusedUpload(`the entry ${shown} needs a password`);
    if (entry.uncompressedSize > LIMITS.bytesPerImage) {
      throw refusedUpload(`${shown} is over ${LIMITS.bytesPerImage} bytes`, "too-large");
    }
    size += entry.uncompressedSize;
    if (size > LIMITS.bytesPerUpload)
      throw refusedUpload(`unpacked, it is over ${LIMITS.bytesPerUpload} bytes`, "too-large");
    files.set(entry, segments);
  }
  return files;
}

/** yauzl stops an entry at the first byte past its declared size, but leaves the checksum to its caller. */
async function* checkedBytes(zip: ZipFile, entry: Entry, name: string): AsyncIterable<Buffer> {
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw refusedUpload(`the entry ${JSON.stringify(name)} is damaged`);
}

/** Unpacks the staged archive beside it, and returns warnings. `encoding` is that of names which are not UTF-8. */
export async function unzip(staging: Staging, encoding?: string): Promise<string[]> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(staging.archive, { autoClose: false, decodeStrings: false });
    refuseTooManyFiles(zip.entryCount);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    const names = await zipNames(entries, encoding);
    for (const [entry, segments] of listFiles(entries, names))
      await staging.add(segments, checkedBytes(zip, entry, names.of(entry)));
    return names.warnings;
  } catch (error) {
    // A full disk is not the archive's fault.
    if (isTiebreakError(error) || (error instanceof Error && "syscall" in error)) throw error;
    throw refusedUpload(`it is no zip file, or a damaged one (${errorMessage(error)})`);
  } finally {
    zip?.close();
  }
}
