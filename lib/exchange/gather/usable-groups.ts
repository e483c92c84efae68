import path from "node:path";
import pMap from "p-map";
import { sourceOf, tagsIn } from "../../contract/tags.ts";
import type { Arriving } from "../../folder/creating/prompt-batch.ts";
import type { Place, Prompt } from "../../folder/creating/study.ts";
import { checkImages, leftOut } from "../../folder/creating/usable-images.ts";
import type { Gathering, Group } from "./gathering.ts";

const FILES_AT_ONCE = 8;
/** Long, and still to be read from the copy or the brief. */
const NOT_ON_ITEMS = ["prompt", "negative_prompt"];

/** A group with its place in the study, and only the images that can be compared there. */
export interface PlacedGroup {
  place: Place;
  prompt: Prompt;
  images: Arriving[];
  references: Arriving[];
  /** The source of each image that the batch has or is given, by hash. */
  sources: Map<string, string>;
}

/** The hash of each file that can be shown. Those that the study has are not decoded again. */
async function hashesOfUsable(
  { base, hashes, study, warnings }: Gathering,
  files: string[],
): Promise<Map<string, string>> {
  const known = new Set(study.batches.flatMap(({ sources }) => [...sources.keys()]));
  const hash = async (file: string): Promise<[string, string]> => [
    file,
    (await hashes.of(path.resolve(base, file)))?.sha256 ?? "",
  ];
  const hashed = new Map(await pMap(new Set(files), hash, { concurrency: FILES_AT_ONCE }));
  const { unusable } = await checkImages(
    base,
    [...hashed].flatMap(([file, sha256]) => (known.has(sha256) ? [] : file)),
    hashes,
  );
  for (const { file, warning } of unusable) {
    hashed.delete(file);
    warnings.push(warning);
  }
  return hashed;
}

/** Writes nothing, so that whatever is refused here leaves the study as it was. */
export async function placeGroups(gathering: Gathering, groups: readonly Group[]): Promise<PlacedGroup[]> {
  const { base, study, warnings } = gathering;
  const earlier = new Map(study.batches.map(({ workDir, sources }) => [workDir, sources]));
  const places = groups.map(({ prompt }) => study.placeOf(prompt));
  const files = groups.flatMap(({ images, references }) => [...images.map(({ file }) => file), ...references]);
  const hashes = await hashesOfUsable(gathering, files);
  const arriving = (file: string): Arriving[] =>
    hashes.has(file)
      ? [{ path: path.resolve(base, file), sha256: hashes.get(file)!, stem: path.parse(file).name }]
      : [];

  return groups.flatMap((group, at) => {
    const place = places[at]!;
    const sources = new Map(earlier.get(place.workDir));
    const references = group.references.flatMap(arriving);
    const images = group.images.flatMap(({ file, stem, tags }) =>
      arriving(file).flatMap((image) => {
        const source = sourceOf(file, tags);
        const isTaken = (sources.get(image.sha256) ?? source) !== source;
        const twin = references.some(({ sha256 }) => sha256 === image.sha256)
          ? "its source image"
          : isTaken && `the image of ${sources.get(image.sha256)}`;
        if (twin) warnings.push(leftOut(file, `it is identical to ${twin}`));
        else sources.set(image.sha256, source);
        return twin ? [] : { ...image, stem, tags: tagsIn(tags, NOT_ON_ITEMS) };
      }),
    );
    return images.length > 0 ? { place, prompt: group.prompt, images, references, sources } : [];
  });
}
