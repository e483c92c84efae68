import path from "node:path";
import pMap from "p-map";
import type { Tags } from "../../contract/tags.ts";
import type { Prompt, Study } from "../../folder/creating/study.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { relativeFile } from "../../folder/disk/file-names.ts";
import { imageFilesUnder } from "../../folder/search/image-files.ts";
import { MetadataFiles } from "../../folder/tags/metadata-files.ts";
import { generatorTags } from "../../images/generator/generator-tags.ts";
import type { PromptRow } from "./prompt-table.ts";

const FILES_AT_ONCE = 8;

/** What both ways of grouping images work from. Every path is as the user typed it, from `base`. */
export interface Gathering {
  base: string;
  hashes: FileHashes;
  isUpload?: boolean;
  study: Study;
  folders: readonly string[];
  /** The name of the one model whose images these all are. */
  model?: string;
  /** Their references are paths. Null without a table. */
  rows: PromptRow[] | null;
  warnings: string[];
}

export interface Original {
  file: string;
  /** For its copy. */
  stem: string;
  tags: Tags;
}

/** What one batch is to hold. */
export interface Group {
  prompt: Prompt;
  images: Original[];
  references: string[];
}

/** The images under a folder, by their paths within it. The study's own copies are not among them. */
export async function imagesUnder({ base }: Pick<Gathering, "base">, folder: string): Promise<string[]> {
  const root = path.resolve(base, folder);
  return (await imageFilesUnder(root)).map((file) => relativeFile(root, file));
}

/** With what their generator and their folder's metadata files say of them. `names` are paths within the folder. */
export function originalsIn({ base }: Gathering, folder: string, names: readonly string[]): Promise<Original[]> {
  const metadata = new MetadataFiles(path.resolve(base, folder));
  const read = async (name: string): Promise<Original> => ({
    file: path.join(folder, name),
    stem: path.parse(name).name,
    tags: { ...(await generatorTags(path.resolve(base, folder, name))), ...metadata.tagsOf(name) },
  });
  return pMap(names, read, { concurrency: FILES_AT_ONCE });
}
