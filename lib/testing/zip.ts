import { readFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { filesUnder } from "./batch.ts";
import { writeFiles } from "./cli.ts";

/** Little-endian fields, each `[bytes, value]`. */
function fields(...list) {
  return Buffer.concat(
    list.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/**
 * A zip of `{ name, content, mode, size, checksum, flags }` entries, written by hand since a zip library would refuse
 * the odd ones. Names go in as UTF-8 with no flag, as macOS writes them, unless they are bytes already.
 */
export function zipOf(entries) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const { name, content = "", mode = 0, flags = 0, ...claimed } of entries) {
    const [label, bytes] = [Buffer.from(name), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const { size = bytes.length, checksum = crc32(bytes) } = claimed;
    const sizes = fields([4, checksum], [4, packed.length], [4, size], [2, label.length], [2, 0]);
    const shared = Buffer.concat([fields([2, 20], [2, flags], [2, 8], [4, 0x210000]), sizes]);
    const place = fields([6, 0], [4, mode * 0x10000], [4, offset]);
    directory.push(Buffer.concat([fields([4, 0x02014b50], [2, 0x314]), shared, place, label]));
    bodies.push(Buffer.concat([fields([4, 0x04034b50]), shared, label, packed]));
    offset += bodies.at(-1).length;
  }
  const listed = Buffer.concat(directory);
  const count = [2, entries.length];
  const end = fields([4, 0x06054b50], [4, 0], count, count, [4, listed.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listed, end]);
}

/** A folder's files as entries, each name after `prefix`. */
export function entriesOf(root, prefix = "") {
  return Object.keys(filesUnder(root)).map((file) => ({
    name: prefix + file.replaceAll("\\", "/"),
    content: readFileSync(path.join(root, file)),
  }));
}

/** Unpacks a zip, and returns the names in it. */
export async function unzipInto(folder, bytes) {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes));
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  writeFiles(folder, files);
  return Object.keys(files).sort();
}
