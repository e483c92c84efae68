import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { TiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { ITEM_KEYS, tagsIn, type Tags } from "../../contract/tags.ts";
import { isObject, itemsOf, newItems, newVerdict, textIn, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../batch/batch.ts";
import { openOrCreate } from "../batch/open-work-folder.ts";
import { hashFile } from "../disk/file-hashes.ts";
import { foldedName, portableName } from "../disk/file-names.ts";
import { VERDICT } from "../disk/work-files.ts";
import { entriesOf } from "../search/find-batches.ts";
import { listedReferences } from "../search/references.ts";
import { withReferences } from "./init-verdict.ts";
import { promptKey, type Place, type Prompt } from "./study.ts";

const REFERENCES = "refs";
const STEM_LENGTH = 60;

/** An image that is to be copied into a batch. */
export interface Arriving {
  /** Where the original is. It is only read. */
  path: string;
  sha256: string;
  /** For the copy, which takes the original's extension and, if the name is taken, a number. */
  stem: string;
  /** For its item. */
  tags?: Tags;
}

export interface Filled {
  batch: Batch;
  /** Each of the images under its name in the batch, by hash. */
  images: Map<string, ImageRef>;
  /** How many of the images, and of the references, were not there before. */
  added: { images: number; references: number };
  /** The files of those. */
  copies: ImageRef[];
}

/** Not a link, since a generator that writes over its original would then change an image that was judged. */
async function copyInto(folder: string, { path: original, sha256, stem }: Arriving): Promise<string> {
  mkdirSync(folder, { recursive: true });
  if (!lstatSync(folder).isDirectory()) throw new TiebreakError("conflict", "link", `${folder} is a link`);
  const clean = [...portableName(stem.normalize())]
    .slice(0, STEM_LENGTH)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  const entries = new Map(entriesOf(folder).map((entry) => [foldedName(entry.name), entry]));
  for (let number = 1; ; number++) {
    const name = `${clean || "image"}${number === 1 ? "" : `-${number}`}${path.extname(original).toLowerCase()}`;
    const taken = entries.get(foldedName(name));
    // An attempt that was cut short may have left this very image.
    if (taken?.isFile() && (await hashFile(path.join(folder, taken.name))) === sha256) return taken.name;
    if (taken) continue;
    const draft = path.join(folder, `.tiebreak-${randomUUID()}.tmp`);
    try {
      // Unlike copyFile, this does not pass a read-only original's mode on.
      await pipeline(createReadStream(original), createWriteStream(draft, { flags: "wx" }));
      if ((await hashFile(draft)) !== sha256) {
        throw new TiebreakError("conflict", "file-changing", `${original} changed while it was copied; try again`);
      }
      renameSync(draft, path.join(folder, name));
      return name;
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

/** The tags that are given replace those of the same name, and every other key stays. */
function withPrompt(verdict: JsonObject, { id, text, tags = {} }: Prompt): JsonObject {
  return {
    ...verdict,
    ...(textIn(verdict.brief).trim() === "" && { brief: text.trim() }),
    ...(id && verdict.prompt_id === undefined && { prompt_id: promptKey(id) }),
    ...(Object.keys(tags).length > 0 && { tags: { ...(isObject(verdict.tags) && verdict.tags), ...tags } }),
  };
}

/** An item that is there keeps the tags that it has. */
function withImages(verdict: JsonObject, images: readonly (ImageRef & { tags: Tags })[]): JsonObject {
  const items = verdict.items ?? [];
  if (!Array.isArray(items))
    throw new TiebreakError("unreadable", "verdict-unreadable", `${VERDICT}: items must be a list`);
  const listed = new Set(itemsOf(verdict).flatMap(({ sha256, file }) => [sha256, file]));
  const unlisted = images.filter(({ sha256, file }) => !listed.has(sha256) && !listed.has(file));
  const tags = new Map<unknown, Tags>(images.map(({ sha256, tags }) => [sha256, tags]));
  const tagged = (item: unknown): unknown => (isObject(item) ? { ...item, ...tags.get(item.sha256), ...item } : item);
  return { ...verdict, items: [...items, ...newItems(items, unlisted)].map(tagged) };
}

/**
 * Gives a prompt's batch what it lacks: copies of the images and the references, their tags, the brief and
 * the batch's tags. Pairs, looks and rulings stay as they are, and doing it twice changes nothing. A batch that was
 * accepted or rejected refuses anything new with the code `signed-off`.
 */
export function fillBatch(
  batch: Batch,
  prompt: Prompt,
  images: readonly Arriving[],
  references: readonly Arriving[] = [],
): Promise<Filled> {
  return batch.write(async () => {
    const located = await batch.images.survey();
    const present = new Map<string, ImageRef>(located.found);
    const { retired, signoff } = batch.journal;
    const known = new Set([...located.references, ...listedReferences(batch.verdict)].map(({ sha256 }) => sha256));
    const isNew = ({ sha256 }: Arriving): boolean => !present.has(sha256) && !retired.has(sha256);
    const newReferences = references.filter(
      (image) => isNew(image) && !known.has(image.sha256) && known.add(image.sha256),
    );
    const bringsBrief = prompt.text.trim() !== "" && textIn(batch.verdict?.brief).trim() === "";
    if (signoff?.result !== "sent back" && (images.some(isNew) || newReferences.length > 0 || bringsBrief)) {
      batch.assertTakesDecisions();
    }

    const copies: ImageRef[] = [];
    const placed = new Map<string, ImageRef & { tags: Tags }>();
    for (const image of images) {
      const { sha256 } = image;
      if (retired.has(sha256) || placed.has(sha256)) continue;
      const file = present.get(sha256)?.file ?? (await copyInto(batch.root, image));
      if (isNew(image)) copies.push({ file, sha256 });
      placed.set(sha256, { file, sha256, tags: tagsIn(image.tags, ITEM_KEYS) });
    }
    const referenceCopies: ImageRef[] = [];
    for (const image of newReferences) {
      const name = await copyInto(path.join(batch.root, REFERENCES), image);
      referenceCopies.push({ file: `${REFERENCES}/${name}`, sha256: image.sha256 });
    }
    await batch.verdictFile.edit(() => {
      const before = batch.verdictFile.readForEditing();
      const after = withImages(withReferences(withPrompt(before ?? newVerdict(), prompt), referenceCopies), [
        ...placed.values(),
      ]);
      return isDeepStrictEqual(before, after) ? null : after;
    });
    return {
      batch,
      images: new Map([...placed].map(([sha256, { file }]) => [sha256, { file, sha256 }])),
      added: { images: copies.length, references: referenceCopies.length },
      copies: [...copies, ...referenceCopies],
    };
  });
}

/** As `fillBatch`, and makes the batch if it is not there. */
export async function fillPromptBatch(
  { workDir }: Pick<Place, "workDir">,
  prompt: Prompt,
  images: readonly Arriving[],
  references: readonly Arriving[] = [],
): Promise<Filled> {
  return fillBatch(await openOrCreate(workDir), prompt, images, references);
}
