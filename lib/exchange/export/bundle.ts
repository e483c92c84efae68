import { Readable, type PassThrough } from "node:stream";
import { ZipFile } from "yazl";
import type { Batch } from "../../folder/batch/batch.ts";
import { bundleContents } from "../../folder/results/bundle-contents.ts";

const COMPRESSED_ALREADY = /\.(png|jpe?g|webp|gif|avif)$/i;

/** A zip of the batch, made as fast as it is read and with one file open at a time. */
export async function bundle(batch: Batch): Promise<Readable> {
  const contents = await bundleContents(batch);
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  let source: Readable | undefined;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);
  // A download that is given up must not leave a file open.
  output.on("close", () => source?.destroy());
  for (const [name, content] of contents) {
    zip.addReadStreamLazy(name, { compress: !COMPRESSED_ALREADY.test(name) }, (provide) => {
      if (output.destroyed) return;
      source = Readable.from(Buffer.isBuffer(content) ? [content] : content(), { objectMode: false }).on("error", fail);
      provide(null, source);
    });
  }
  zip.end();
  return output;
}
