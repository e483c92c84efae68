import { TiebreakError } from "../contract/error.ts";

/** All that a source holds. It stops reading at the limit, whatever size the source claims. */
export async function bytesUpTo(limit: number, what: string, source: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) throw new TiebreakError("too-large", "too-large", `${what} is over ${limit} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
