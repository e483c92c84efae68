import { createReadStream, statSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { entriesOf } from "../../folder/search/find-batches.ts";
import { isSearched } from "../../folder/search/image-files.ts";
import { quoted, refuseFaults } from "../import/comparison.ts";
import { ImageNames } from "../import/image-names.ts";
import { importedBytes } from "../import/read-comparisons.ts";
import { isNetworkPath } from "../../folder/disk/file-names.ts";
import { imagesUnder, type Gathering } from "./gathering.ts";
import { readPromptTable, type PromptRow } from "./prompt-table.ts";

const TABLE = /^prompts\.(csv|tsv|jsonl|json)$/i;

/** A file such as `prompts.csv` in a folder, or in the one folder that it wraps. */
export function tableIn(base: string, folder: string): string | undefined {
  const entries = entriesOf(path.resolve(base, folder));
  const table = entries.find(({ name }) => TABLE.test(name));
  if (table) return path.join(folder, table.name);
  const [only, other] = entries.filter(isSearched);
  return only && !other ? tableIn(base, path.join(folder, only.name)) : undefined;
}

/** The table's rows, with the path of each source image: from the table's folder, or else by its ending. */
export async function rowsOfTable(
  { base, hashes, folders }: Pick<Gathering, "base" | "hashes" | "folders">,
  table: string,
  encoding?: string,
): Promise<PromptRow[]> {
  if (statSync(path.resolve(base, table), { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new TiebreakError("not-found", "no-file", `no file ${table}`);
  }
  const rows = readPromptTable(await importedBytes(createReadStream(path.resolve(base, table))), encoding);
  let nearby: ImageNames | undefined;
  async function find(name: string): Promise<string[]> {
    const typed = name.replaceAll("\\", "/");
    const file = path.isAbsolute(typed) ? typed : path.join(path.dirname(table), typed);
    if (!isNetworkPath(typed) && (await hashes.of(path.resolve(base, file)))) return [file];
    const inFolder = async (folder: string): Promise<string[]> =>
      (await imagesUnder({ base }, folder)).map((image) => path.posix.join(folder.replaceAll("\\", "/"), image));
    nearby ??= new ImageNames((await Promise.all(folders.map(inFolder))).flat());
    // A name alone could be that of a model's image.
    return typed.includes("/") ? nearby.find(typed).files : [];
  }
  const faults: string[] = [];
  for (const { where, references } of rows) {
    for (const [at, name] of references.entries()) {
      const [file, other] = await find(name);
      if (file !== undefined && other === undefined) references[at] = file;
      else
        faults.push(`${where} of the prompts: the source image ${quoted(name)} was not found from the table's folder`);
    }
  }
  refuseFaults(faults);
  return rows;
}
