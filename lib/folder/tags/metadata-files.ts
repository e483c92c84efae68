import { lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { LIMITS } from "../../contract/limits.ts";
import { headedRows } from "../../contract/parsing/headed-table.ts";
import { parseKeepingLongNumbers } from "../../contract/parsing/long-numbers.ts";
import { tagsIn, type Tags } from "../../contract/tags.ts";
import { foldedName } from "../disk/file-names.ts";
import { METADATA_FILES } from "../disk/work-files.ts";

const FILE_NAME = "file_name";

function tableRows(text: string): unknown[] {
  const rows = headedRows(text, (names) => names.includes(FILE_NAME), LIMITS.rowsPerImport) ?? [];
  return rows.filter(({ fault }) => !fault).map(({ cells }) => cells);
}

function jsonRows(text: string): unknown[] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(0, LIMITS.rowsPerImport)
    .flatMap((line) => {
      try {
        return [parseKeepingLongNumbers(line)];
      } catch {
        return [];
      }
    });
}

/** Empty for a link, which could lead out of the served folders, and for what is too large or cannot be read. */
function textOf(file: string): string {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LIMITS.bytesPerImport ? new TextDecoder().decode(readFileSync(file)) : "";
  } catch {
    return "";
  }
}

function rowsByName(folder: string): Map<string, Tags> {
  const rows = new Map<string, Tags>();
  for (const name of METADATA_FILES) {
    const text = textOf(path.join(folder, name));
    for (const row of text === "" ? [] : name.endsWith(".csv") ? tableRows(text) : jsonRows(text)) {
      const { [FILE_NAME]: file, ...tags } = tagsIn(row);
      if (file === undefined) continue;
      const key = foldedName(path.posix.normalize(String(file).replaceAll("\\", "/")));
      rows.set(key, { ...rows.get(key), ...tags });
    }
  }
  return rows;
}

/** The metadata files under one folder, each read once. */
export class MetadataFiles {
  readonly #folders = new Map<string, Map<string, Tags>>();

  constructor(private readonly root: string) {}

  /** `file` is relative to the root. Its rows may lie in any folder from the root down to its own; the nearest wins. */
  tagsOf(file: string): Tags {
    const segments = file.split("/");
    const depth = segments.includes("..") ? 1 : segments.length;
    let tags: Tags = {};
    for (let down = 0; down < depth; down++) {
      const folder = path.join(this.root, ...segments.slice(0, down));
      if (!this.#folders.has(folder)) this.#folders.set(folder, rowsByName(folder));
      tags = { ...tags, ...this.#folders.get(folder)!.get(foldedName(segments.slice(down).join("/"))) };
    }
    return tags;
  }
}
