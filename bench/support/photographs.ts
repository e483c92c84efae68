import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { sha256 } from "../../lib/contract/digest.ts";
import type { LargeBatchOptions } from "./large-batch.ts";

export const PHOTOGRAPHS = path.resolve(import.meta.dirname, "../../../shared/data/images/photos");
const SIDE = 1024;

export type Photographs = NonNullable<LargeBatchOptions["picture"]>;

/** A comment gives a JPEG another hash, so that the server must render each one, and costs no encoding here. */
function withComment(jpeg: Buffer, text: string): Buffer {
  const comment = Buffer.concat([Buffer.from([0xff, 0xfe, 0, text.length + 2]), Buffer.from(text)]);
  return Buffer.concat([jpeg.subarray(0, 2), comment, jpeg.subarray(2)]);
}

/** Any number of photographs of a generator's usual size. Null without the data set. */
export async function loadPhotographs(): Promise<Photographs | null> {
  if (!existsSync(PHOTOGRAPHS)) return null;
  const originals = readdirSync(PHOTOGRAPHS).map((name) => sharp(path.join(PHOTOGRAPHS, name)));
  const jpegs = await Promise.all(originals.map((image) => image.resize(SIDE, SIDE).jpeg({ quality: 50 }).toBuffer()));
  return {
    extension: "jpg",
    bytesFor: (name) => withComment(jpegs[parseInt(sha256(name).slice(0, 4), 16) % jpegs.length]!, name),
  };
}
