import { isUtf8 } from "node:buffer";
import yauzl, { type Entry } from "yauzl";
import { count } from "../../contract/wording/count.ts";
import { refusedUpload } from "../../folder/creating/staging.ts";

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const BACKSLASH = 0x5c;
const UNDERSCORE = 0x5f;

export interface ZipNames {
  of(entry: Entry): string;
  warnings: string[];
}

/** Such a name is in the code page of the machine that made the zip, which the zip does not state. */
function isInCodePage({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): boolean {
  const saysUnicode = generalPurposeBitFlag & UTF8_FLAG || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  return !saysUnicode && !isUtf8(fileNameRaw);
}

/** macOS writes UTF-8 without setting the flag that says so. Any other name without it is read as code page 437. */
function usualName({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry, raw: Buffer = fileNameRaw): string {
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  return yauzl.getFileNameLowLevel(flags, raw, extraFields, false);
}

/**
 * In Japanese and Chinese code pages, the backslash's byte is also the second half of many characters. It parts folders
 * only in a zip that has it somewhere after a plain letter too.
 */
function guessedNames(entries: readonly Entry[]): (entry: Entry) => string {
  const partsFolders = entries.some(({ fileNameRaw: raw }) =>
    raw.some((byte, place) => byte === BACKSLASH && (raw[place - 1] ?? 0) < 0x80),
  );
  if (partsFolders) return (entry) => usualName(entry);
  return (entry) =>
    usualName(entry, Buffer.from(entry.fileNameRaw.map((byte) => (byte === BACKSLASH ? UNDERSCORE : byte))));
}

/** TextDecoder lacks most of the code pages in which Windows writes a zip, such as 850 and 852. */
async function decodedNames(encoding: string): Promise<(entry: Entry) => string> {
  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(encoding)) throw refusedUpload(`there is no encoding ${JSON.stringify(encoding)}`);
  return (entry) => {
    const name = iconv.decode(entry.fileNameRaw, encoding);
    if (!name.includes("\uFFFD")) return name.replaceAll("\\", "/");
    throw refusedUpload(`the name of the entry ${JSON.stringify(usualName(entry))} is not in ${encoding}`);
  };
}

/** `encoding` is for the names that are not UTF-8. */
export async function zipNames(entries: readonly Entry[], encoding: string | undefined): Promise<ZipNames> {
  const read = encoding === undefined ? guessedNames(entries) : await decodedNames(encoding);
  const guessed = encoding === undefined ? entries.filter(isInCodePage) : [];
  const warning = (first: Entry): string =>
    `the zip has ${count(guessed.length, "name")} not in UTF-8, such as ${JSON.stringify(read(first))}; if that is garbled, send it again with its encoding, such as cp866 or cp932`;
  return {
    of: (entry) => (isInCodePage(entry) ? read(entry) : usualName(entry)),
    warnings: guessed.slice(0, 1).map(warning),
  };
}
