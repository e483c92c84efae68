import { existsSync } from "node:fs";
import path from "node:path";
import { groupBy } from "../../../agreement/group-by.ts";
import { SOURCE_TAG } from "../../../contract/source-tag.ts";
import { batchTags } from "../../../contract/tags.ts";
import { textIn } from "../../../contract/verdict.ts";
import { Batch } from "../../../folder/batch/batch.ts";
import { promptKey, type Place, type Study } from "../../../folder/creating/study.ts";
import { statFile, type FileHashes } from "../../../folder/disk/file-hashes.ts";
import { isNetworkPath, relativeFile } from "../../../folder/disk/file-names.ts";
import { WORK_FOLDER } from "../../../folder/disk/work-files.ts";
import { VerdictFile } from "../../../folder/records/verdict-file.ts";
import { imageTags } from "../../../folder/tags/image-tags.ts";
import { importError, quoted } from "../comparison.ts";
import { ImageIndex, slugOf, slugsOf, stemOf } from "./image-index.ts";
import type { PromptGroup } from "./prompt-groups.ts";
import type { Wanted } from "./sides.ts";

export interface ImageFolders {
  /** Searched before the study's own folder. */
  images?: string;
  /** The table's folder, from which its paths may start. Only a command has one. */
  beside?: string;
  root?: readonly string[];
}

/** A prompt's batch, with the images that count in it. */
interface Home {
  place: Place;
  /** A source that is no tag is only the file's name, and yields to what the table says. */
  images: { path: string; sha256: string; source: string; isTagged: boolean }[];
  retired: ReadonlySet<string>;
}

/** Knows where a table's prompts have their batches, and where their images are. It writes nothing. */
export class StudyImages {
  /** The study's own is the last. */
  readonly indexes: ImageIndex[];
  readonly #aliases: Set<string>;
  readonly #byText: Map<string, PromptGroup[]>;
  readonly #owners = new Map<string, PromptGroup>();

  constructor(
    private readonly study: Study,
    groups: readonly PromptGroup[],
    private readonly hashes: FileHashes,
    private readonly folders: ImageFolders,
  ) {
    const directories = new Set([path.resolve(folders.images ?? study.directory), study.directory]);
    this.indexes = [...directories].map((directory) => new ImageIndex(directory, folders.root));
    this.#byText = groupBy(groups, ({ prompt }) => promptKey(prompt.text));
    this.#aliases = new Set(groups.flatMap(({ aliases }) => aliases.map(slugOf)));
  }

  /** The batch that the study has for the prompt; else a folder of its images that is called after it; else a new one. */
  async homeOf(group: PromptGroup, wanted: readonly Wanted[]): Promise<Home> {
    const named = this.study.placeOf(group.prompt);
    const place = (named.isNew && (this.#ownFolder(group, wanted) ?? this.#withSameBrief(group))) || named;
    this.#claim(place.workDir, group);
    if (!existsSync(place.workDir)) return { place, images: [], retired: new Set() };
    const batch = await Batch.open(place.workDir, { hashes: this.hashes });
    const snapshot = await batch.snapshot();
    const images = [...(await imageTags(snapshot))].flatMap(([sha256, { source, tags }]) => {
      const found = snapshot.locations.found.get(sha256);
      return found ? { path: found.path, sha256, source, isTagged: SOURCE_TAG in tags } : [];
    });
    return { place, images, retired: batch.journal.retired };
  }

  /** The files that a side can mean. Copies of one image may be among them. */
  filesFor(group: PromptGroup, { images }: Home, { source = "", file }: Wanted, where: string): string[] {
    if (file !== undefined) return this.#named(group, file, where);
    const exact = images.filter((image) => image.source === source);
    const own = exact.length > 0 ? exact : images.filter((image) => slugOf(image.source) === slugOf(source));
    return own.length > 0 ? own.map((image) => image.path) : this.#spelled(group, source);
  }

  #named(group: PromptGroup, name: string, where: string): string[] {
    const isBare = !/[\\/]/.test(name);
    const local = isBare ? this.#spelled(group, stemOf(name)).filter((file) => stemOf(file) === stemOf(name)) : [];
    if (local.length > 0) return local;
    const { beside } = this.folders;
    const direct = beside !== undefined && !isNetworkPath(name) && path.resolve(beside, name.replaceAll("\\", "/"));
    if (direct && statFile(direct)) return [direct];
    for (const index of this.indexes) {
      // Another prompt's folder may well have a file of that name.
      const isFree = (folder: string): boolean =>
        this.#fits(group, folder) &&
        !slugsOf(relativeFile(index.directory, folder)).some((slug) => this.#aliases.has(slug));
      const files = index.named(name, where).filter((file) => !isBare || isFree(path.dirname(file)));
      if (files.length > 0) return files;
    }
    return [];
  }

  #spelled(group: PromptGroup, source: string): string[] {
    for (const index of this.indexes) {
      const files = index.of(group.aliases, source).filter((file) => this.#fits(group, path.dirname(file)));
      for (const file of files) this.#claim(file, group);
      if (files.length > 0) return files;
    }
    return [];
  }

  /** False for a batch whose brief or tags show that it is another prompt's. */
  #fits({ prompt, keys }: PromptGroup, folder: string): boolean {
    if (this.indexes.some(({ directory }) => directory === folder)) return true;
    const verdict = new VerdictFile(path.join(folder, WORK_FOLDER)).read();
    const [brief, text, tags] = [promptKey(textIn(verdict?.brief)), promptKey(prompt.text), batchTags(verdict)];
    const isSame = (tag: string): boolean => slugOf(String(tags[tag] ?? keys[tag])) === slugOf(String(keys[tag]));
    return (brief === "" || text === "" || brief === text) && Object.keys(keys).every(isSame);
  }

  #ownFolder(group: PromptGroup, wanted: readonly Wanted[]): Place | undefined {
    const index = this.indexes.at(-1)!;
    const slugs = group.aliases.map(slugOf);
    const nameOf = (folder: string): string => relativeFile(index.directory, folder);
    const folder = wanted
      .flatMap(({ source = "", file }) => index.of(group.aliases, file === undefined ? source : stemOf(file)))
      .map((file) => path.dirname(file))
      .find((found) => slugsOf(nameOf(found)).some((slug) => slug && slugs.includes(slug)) && this.#fits(group, found));
    if (folder === undefined) return undefined;
    const workDir = path.join(folder, WORK_FOLDER);
    return { name: nameOf(folder), workDir, isNew: !existsSync(workDir) };
  }

  /** A study that was made from folders knows its prompts by file names, and the table may know them by numbers. */
  #withSameBrief(group: PromptGroup): Place | undefined {
    const { text } = group.prompt;
    if (text === "" || this.#byText.get(promptKey(text))!.length > 1) return undefined;
    const place = this.study.placeOf({ text });
    return !place.isNew && this.#fits(group, path.dirname(place.workDir)) ? place : undefined;
  }

  #claim(fileOrFolder: string, group: PromptGroup): void {
    const owner = this.#owners.get(fileOrFolder) ?? group;
    this.#owners.set(fileOrFolder, group);
    if (owner === group) return;
    const name = quoted(relativeFile(this.study.directory, fileOrFolder));
    const cause = `${name} fits both ${quoted(owner.name)} and ${quoted(group.name)}, and images of different prompts must not meet`;
    throw importError(cause, { remedy: "group", text: "group by a column whose values the files are called after" });
  }
}
