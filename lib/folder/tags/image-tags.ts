import path from "node:path";
import pMap from "p-map";
import type { ImageRef } from "../../contract/rows.ts";
import { itemTags, sourceOf, type Tags } from "../../contract/tags.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { MetadataFiles } from "./metadata-files.ts";

const FILES_AT_ONCE = 8;

export interface Tagged {
  source: string;
  tags: Tags;
}

/**
 * The tags and the source of images, by hash: by default of all that count. Where they differ, the item stands above
 * a metadata file. This reads files, so a caller that asks often keeps the answer.
 */
export async function imageTags(
  snapshot: Snapshot,
  images: Iterable<ImageRef> = snapshot.candidates.values(),
): Promise<Map<string, Tagged>> {
  const { locations, projection, revision } = snapshot;
  const metadata = new MetadataFiles(path.dirname(revision.workDir));
  const tag = async (image: ImageRef): Promise<[string, Tagged]> => {
    const file = locations.fileOf(image);
    const tags = { ...metadata.tagsOf(file), ...itemTags(projection.letters.items.get(image.sha256)) };
    return [image.sha256, { source: sourceOf(file, tags), tags }];
  };
  return new Map(await pMap(images, tag, { concurrency: FILES_AT_ONCE }));
}
