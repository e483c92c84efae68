import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { refusedUpload, type Staging } from "../../folder/creating/staging.ts";
import { refuseTooManyFiles, segmentsOf } from "./entry-names.ts";

const UTF8_FLAG = 0x800;
const FILE_TYPE_BITS = 0o170000;
/** No type at all, a plain file, a folder. */
const PLAIN_TYPES = [0, 0o100000, 0o040000];

/** macOS writes UTF-8 without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

/** Checks the whole table of contents before any file is unpacked. */
async function listFiles(zip: ZipFile): Promise<Map<Entry, string[]>> {
  refuseTooManyFiles(zip.entryCount);
  const files = new Map<Entry, string[]>();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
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
async function* checkedBytes(zip: ZipFile, entry: Entry): AsyncIterable<Buffer> {
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw refusedUpload(`the entry ${JSON.stringify(nameOf(entry))} is damaged`);
}

/** Unpacks the staged archive beside it. */
export async function unzip(staging: Staging): Promise<void> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(staging.archive, { autoClose: false, decodeStrings: false });
    for (const [entry, segments] of await listFiles(zip)) await staging.add(segments, checkedBytes(zip, entry));
  } catch (error) {
    // A full disk is not the archive's fault.
    if (isTiebreakError(error) || (error instanceof Error && "syscall" in error)) throw error;
    throw refusedUpload(`it is no zip file, or a damaged one (${errorMessage(error)})`);
  } finally {
    zip?.close();
  }
}
