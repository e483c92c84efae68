import { sha256 } from "../../contract/digest.ts";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { batchTags } from "../../contract/tags.ts";
import { textIn } from "../../contract/verdict.ts";
import { forTraining } from "../../images/for-training.ts";
import { readImageFile } from "../../images/image-file.ts";
import type { Member } from "./member.ts";
import { parquetStream, type RowOf } from "./parquet-stream.ts";
import { preferencesOf, type ExportFilter } from "./preferences.ts";
import type { Tally } from "./tally.ts";

/** An image is in several pairs. This much of a batch is kept, so that a usual one is read once. */
const KEPT_BYTES = 32 * 2 ** 20;

/** The first four are those that diffusers' DPO example reads. It takes `jpg_0` for the winner unless `label_0` is 0. */
const COLUMNS = {
  caption: "text",
  jpg_0: "bytes",
  jpg_1: "bytes",
  label_0: "number",
  label_1: "number",
  batch: "text",
  pair: "text",
  decided_by: "text",
  by: "texts",
  source_0: "text",
  source_1: "text",
  file_0: "text",
  file_1: "text",
  sha256_0: "text",
  sha256_1: "text",
  tags_0: "text",
  tags_1: "text",
  batch_tags: "text",
} as const;

/** Gives null for an image that is gone, has changed or cannot be read, and notes why. */
function imageReader({ snapshot, prefix }: Member, tally: Tally): (image: ImageRef) => Promise<Buffer | null> {
  const kept = new Map<string, Buffer | null>();
  let room = KEPT_BYTES;
  async function read(image: ImageRef): Promise<Buffer | string> {
    const file = snapshot.locations.found.get(image.sha256)?.path;
    if (file === undefined) return "it is missing, has changed, or lies outside the batch's folder";
    try {
      const bytes = await readImageFile(file);
      return sha256(bytes) === image.sha256 ? await forTraining(bytes) : "it has changed";
    } catch (error) {
      if (!isTiebreakError(error)) throw error;
      return errorMessage(error);
    }
  }
  return async (image) => {
    if (kept.has(image.sha256)) return kept.get(image.sha256)!;
    const result = await read(image);
    if (typeof result === "string") tally.leftOut.push(`the pairs of ${prefix}${image.file} are left out: ${result}`);
    const bytes = typeof result === "string" ? null : result;
    if (!bytes || (room -= bytes.length) >= 0) kept.set(image.sha256, bytes);
    return bytes;
  };
}

async function* rowsOf(
  members: AsyncIterable<Member> | Iterable<Member>,
  filter: ExportFilter,
  tally: Tally,
): AsyncGenerator<RowOf<typeof COLUMNS>> {
  for await (const member of members) {
    const { snapshot, name } = member;
    const read = imageReader(member, tally);
    const [caption, tags] = [textIn(snapshot.stored.brief), JSON.stringify(batchTags(snapshot.stored))];
    for (const { pair, a, b, winner, decidedBy, by } of await preferencesOf(member, filter)) {
      const [first, second] = [await read(a), await read(b)];
      if (!first || !second) continue;
      tally.rows++;
      yield {
        caption,
        jpg_0: first,
        jpg_1: second,
        label_0: Number(winner === "a"),
        label_1: Number(winner === "b"),
        batch: name,
        pair,
        decided_by: decidedBy,
        by,
        source_0: a.source,
        source_1: b.source,
        file_0: a.file,
        file_1: b.file,
        sha256_0: a.sha256,
        sha256_1: b.sha256,
        tags_0: JSON.stringify(a.tags),
        tags_1: JSON.stringify(b.tags),
        batch_tags: tags,
      };
    }
  }
}

/** A row for each pair with a winner, with both images inside. */
export function parquet(
  members: AsyncIterable<Member> | Iterable<Member>,
  filter: ExportFilter,
  tally: Tally,
): AsyncIterable<Uint8Array> {
  return parquetStream(COLUMNS, rowsOf(members, filter, tally));
}
