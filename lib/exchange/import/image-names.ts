import { unescape } from "node:querystring";

/** What Label Studio puts before the name of an uploaded file. */
const UPLOAD_PREFIX = /^.*\/upload\/(?:\d+\/)?[0-9a-f]{8}-/;
const MOST_SEGMENTS = 8;
const LONGEST_NAME = 4096;

function endingsOf(name: string): string[] {
  const segments = name.split("/").slice(-MOST_SEGMENTS);
  return segments.map((_, start) => segments.slice(start).join("/"));
}

function withoutExtension(file: string): string {
  return file.replace(/\.[^./]+$/, "");
}

/** Spreadsheets drop a number's leading zeros and data frames add `.0`; uploads turn spaces into underscores. */
function loosely(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .replace(/^0*(\d+?)(\.0+)?$/, "$1");
}

/** The other ways in which a cell may spell a path: guarded against formulas, or as a URL. */
function spellingsOf(name: string): string[] {
  const path = name.normalize().replaceAll("\\", "/");
  const url = unescape(path.replace(/^.*\?d=/, "").replace(/\?.*/s, "")).normalize();
  return [...new Set([path, path.replace(/^'/, ""), url, url.replace(UPLOAD_PREFIX, "")])];
}

class Index {
  readonly #files = new Map<string, string[]>();

  constructor(
    files: readonly string[],
    keysOf: (file: string) => string[],
    private readonly fold: (name: string) => string = (name) => name,
  ) {
    for (const file of files) {
      for (const key of new Set(keysOf(file.normalize()).map(fold))) {
        if (!this.#files.get(key)?.push(file)) this.#files.set(key, [file]);
      }
    }
  }

  get(name: string): string[] | undefined {
    return this.#files.get(this.fold(name));
  }
}

/** From the strictest reading to the loosest. */
function indexesOf(files: readonly string[], keysOf: (file: string) => string[]): Index[] {
  const withStems = (file: string): string[] => [...keysOf(file), ...keysOf(withoutExtension(file))];
  return [new Index(files, keysOf), new Index(files, withStems), new Index(files, withStems, loosely)];
}

/** Finds the image files that a name in an imported file can mean. */
export class ImageNames {
  readonly #byPath: Index[];
  readonly #byEnding: Index[];
  readonly #known: Map<string, string[]>;

  /** `files` are relative to the batch's folder. */
  constructor(files: readonly string[]) {
    this.#byPath = indexesOf(files, (file) => [file]);
    this.#byEnding = indexesOf(files, endingsOf);
    this.#known = new Map(files.map((file) => [file, [file]]));
  }

  /** None if no file has that name; several if the name does not tell them apart. */
  find(name: string): string[] {
    if (!this.#known.has(name)) this.#known.set(name, name.length > LONGEST_NAME ? [] : this.#search(name));
    return this.#known.get(name)!;
  }

  /** The name must end the file's path, or the path the name: `old/1.png` is not `new/1.png`. */
  #search(name: string): string[] {
    const spellings = spellingsOf(name);
    const among = (indexes: Index[], names: string[]): string[] | undefined =>
      names.flatMap((spelling) => indexes.map((index) => index.get(spelling))).find(Boolean);
    return (
      among(this.#byPath, spellings) ??
      among(this.#byEnding, spellings) ??
      among(this.#byPath, spellings.flatMap(endingsOf)) ??
      []
    );
  }
}
