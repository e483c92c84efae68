import path from "node:path";
import pMap from "p-map";
import type { ImageRef } from "../../contract/rows.ts";
import { itemTags, sourceOf, type Tags } from "../../contract/tags.ts";
import { generatorTags } from "../../images/generator/generator-tags.ts";
import type { Locations } from "../search/locator.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { MetadataFiles } from "./metadata-files.ts";

const FILES_AT_ONCE = 8;

export interface Tagged {
  source: string;
  tags: Tags;
}

async function generatedTags({ found, generated }: Locations, sha256: string): Promise<Tags | undefined> {
  const file = found.get(sha256)?.path;
  if (file !== undefined && !generated.has(sha256)) generated.set(sha256, await generatorTags(file));
  return generated.get(sha256);
}

/**
 * The tags and the source of images, by hash: by default of all that count. Where they differ, the item stands above
 * a metadata file, and that above the generator. Metadata files are read at each call.
 */
export async function imageTags(
  snapshot: Snapshot,
  images: Iterable<ImageRef> = snapshot.candidates.values(),
): Promise<Map<string, Tagged>> {
  const { locations, projection, revision } = snapshot;
  const metadata = new MetadataFiles(path.dirname(revision.workDir));
  const tag = async (image: ImageRef): Promise<[string, Tagged]> => {
    const file = locations.fileOf(image);
    const tags = {
      ...(await generatedTags(locations, image.sha256)),
      ...metadata.tagsOf(file),
      ...itemTags(projection.letters.items.get(image.sha256)),
    };
    return [image.sha256, { source: sourceOf(file, tags), tags }];
  };
  return new Map(await pMap(images, tag, { concurrency: FILES_AT_ONCE }));
}
