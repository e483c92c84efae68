import path from "node:path";
import { foldedName, relativeFile } from "../../../folder/disk/file-names.ts";
import { WORK_FOLDER } from "../../../folder/disk/work-files.ts";
import { entriesOf } from "../../../folder/search/find-batches.ts";
import { isImageEntry, isSearched } from "../../../folder/search/image-files.ts";
import { isReferenceFolder } from "../../../folder/search/references.ts";
import { checkAssumptions } from "../assumed-names.ts";
import { ImageNames } from "../image-names.ts";

/** The same for `81/1/GPT-4`, `081-1/gpt_4` and `81_1_gpt-4`, so that one rule covers folders and flat names. */
export function slugOf(name: string): string {
  const words = foldedName(name).split(/[\s_\-/\\.,:;!?'"()|*<>]+/);
  return words.flatMap((word) => word.replace(/^0+(?=\d+$)/, "") || []).join("-");
}

/** The slug of a path, and of each of its endings. */
export function slugsOf(relative: string): string[] {
  return relative.split("/").map((_, depth, segments) => slugOf(segments.slice(depth).join("/")));
}

export function stemOf(file: string): string {
  return path.posix.parse(file.replaceAll("\\", "/")).name;
}

function imagesUnder(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const inner = path.join(folder, entry.name);
    if (isImageEntry(entry)) return inner;
    return isSearched(entry) && entry.name !== WORK_FOLDER && !isReferenceFolder(entry.name) ? imagesUnder(inner) : [];
  });
}

/** The images under one folder, batches included, by the prompt and the source that their paths spell. */
export class ImageIndex {
  /** With how many folders come before the part that spells it. */
  readonly #bySlug = new Map<string, { file: string; depth: number }[]>();
  readonly #files: string[];
  readonly #asked = new Map<string, string>();
  #names?: ImageNames;

  constructor(
    readonly directory: string,
    private readonly roots?: readonly string[],
  ) {
    this.#files = imagesUnder(directory)
      .map((file) => relativeFile(directory, file))
      .sort();
    for (const file of this.#files) {
      for (const [depth, slug] of slugsOf(file.replace(/\.[^.]+$/, "")).entries())
        if (!this.#bySlug.get(slug)?.push({ file, depth })) this.#bySlug.set(slug, [{ file, depth }]);
    }
  }

  /** `PROMPT/SOURCE.png`, `SOURCE/PROMPT.png`, or the two in one name. Those nearest the top hide the others. */
  of(aliases: readonly string[], source: string): string[] {
    const slugs = aliases.flatMap((alias) => [`${alias}/${source}`, `${source}/${alias}`].map(slugOf));
    const found = [...new Set(slugs)].flatMap((slug) => this.#bySlug.get(slug) ?? []);
    const least = Math.min(...found.map(({ depth }) => depth));
    return found.filter(({ depth }) => depth === least).map(({ file }) => path.join(this.directory, file));
  }

  /** The files that a cell's path can mean. */
  named(name: string, where: string): string[] {
    this.#names ??= new ImageNames(this.#files, this.roots);
    if (!this.#asked.has(name)) this.#asked.set(name, where);
    return this.#names.find(name).files.map((file) => path.join(this.directory, file));
  }

  /** Refuses, or warns of, what `named` had to assume. */
  checkNames(): string[] {
    return this.#names ? checkAssumptions(this.#asked, this.#names) : [];
  }
}
