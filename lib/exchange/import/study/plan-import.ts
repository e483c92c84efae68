import path from "node:path";
import { SOURCE_TAG } from "../../../contract/source-tag.ts";
import type { Arriving } from "../../../folder/creating/prompt-batch.ts";
import type { Place } from "../../../folder/creating/study.ts";
import { checkImages } from "../../../folder/creating/usable-images.ts";
import type { FileHashes } from "../../../folder/disk/file-hashes.ts";
import { importError, quoted } from "../comparison.ts";
import type { Choice } from "../picks.ts";
import { slugOf, stemOf } from "./image-index.ts";
import type { PromptGroup } from "./prompt-groups.ts";
import type { SideReader, Wanted } from "./sides.ts";
import type { StudyImages } from "./study-images.ts";

/** An image that rows ask for, and that cannot be had. */
export interface Missing {
  batch: string;
  source: string;
  /** Absent where there is simply no such file. */
  cause?: string;
}

export interface ImportPlan {
  place: Place;
  prompt: PromptGroup["prompt"];
  /** Their sides are keys of `images`, unless the image is missing. */
  choices: Choice[];
  images: Map<string, Arriving>;
  newImages: number;
  missing: Missing[];
}

type Asked = Wanted & { where: string };

/** Where the table names files alone and they are all called the same, as in `sdxl/fox.png`, their folders are the sources. */
function sourceFromPath(wanted: readonly Wanted[]): (file: string) => string | undefined {
  const stems = new Set(wanted.map(({ file }) => file && stemOf(file)));
  return (file) => (stems.size === 1 && file.split(/[\\/]/).at(-2)) || undefined;
}

function ambiguity({ where, file, source = "" }: Asked, files: readonly string[]): Error {
  const [one, two] = files.map((found) => quoted(found.split(path.sep).slice(-3).join("/")));
  return importError(`${where}: ${quoted(file ?? source)} could be ${one} or ${two}`, {
    remedy: "columns",
    text: "give each row's two paths in the columns image_a and image_b",
  });
}

/** Finds the images of one prompt's rows. */
export async function planImport(
  group: PromptGroup,
  sideOf: SideReader,
  finder: StudyImages,
  hashes: FileHashes,
): Promise<ImportPlan> {
  const asked = new Map<string, Asked>();
  const keyOf = (choice: Choice, side: "left" | "right"): string => {
    const wanted = sideOf(choice, side);
    if (!wanted.source && !wanted.file) throw importError(`${choice.where}: an image's name is missing`);
    const key = JSON.stringify([wanted.source, wanted.file]);
    if (!asked.has(key)) asked.set(key, { ...wanted, where: choice.where });
    return key;
  };
  const choices = group.choices.map((choice) => ({
    ...choice,
    left: keyOf(choice, "left"),
    right: keyOf(choice, "right"),
  }));
  const home = await finder.homeOf(group, [...asked.values()]);
  const present = new Set(home.images.map(({ sha256 }) => sha256));
  const folderOf = sourceFromPath([...asked.values()]);
  // An image is known by its hash, so it can have only one source.
  const makers = new Map(home.images.flatMap(({ sha256, source, isTagged }) => (isTagged ? [[sha256, source]] : [])));

  /** The image, or why it cannot be used, or nothing. */
  async function find(wanted: Asked): Promise<Arriving | string | undefined> {
    const files = finder.filesFor(group, home, wanted, wanted.where);
    const hashed = await Promise.all(files.map((file) => hashes.of(file)));
    const [file, image] = [files[0], hashed[0]];
    if (file === undefined) return wanted.source && wanted.file && `there is no file ${quoted(wanted.file)}`;
    const other = hashed.findIndex((found) => found?.sha256 !== image?.sha256);
    if (other >= 0) throw ambiguity(wanted, [file, files[other]!]);
    if (!image) return "it cannot be read, or is a link out of the served folders";
    const { sha256 } = image;
    if (home.retired.has(sha256)) return "it was retired";
    const checked = present.has(sha256) ? null : await checkImages(path.dirname(file), [path.basename(file)], hashes);
    if (checked?.unusable[0]) return checked.unusable[0].warning;
    const [source, maker] = [wanted.source ?? folderOf(wanted.file!), makers.get(sha256)];
    if (wanted.source && maker && slugOf(maker) !== slugOf(wanted.source)) return `it is identical to that of ${maker}`;
    if (source && !maker) makers.set(sha256, source);
    const stem = path.dirname(file) === path.dirname(home.place.workDir) ? stemOf(file) : (source ?? stemOf(file));
    return { path: image.path, sha256, stem, tags: source ? { [SOURCE_TAG]: maker ?? source } : {} };
  }

  const images = new Map<string, Arriving>();
  const missing: Missing[] = [];
  // By name, so that the order of the rows does not decide between two sources with one image.
  for (const [key, wanted] of [...asked].sort(([x], [y]) => (x < y ? -1 : 1))) {
    const found = await find(wanted);
    if (typeof found === "object") images.set(key, found);
    else
      missing.push({ batch: home.place.name, source: wanted.source ?? wanted.file!, ...(found && { cause: found }) });
  }
  const arriving = new Set([...images.values()].flatMap(({ sha256 }) => (present.has(sha256) ? [] : sha256)));
  return { place: home.place, prompt: group.prompt, choices, images, newImages: arriving.size, missing };
}
