import { unescape } from "node:querystring";

/** What Label Studio puts before the name of an uploaded file. Eight digits alone are likelier a date. */
const UPLOAD_PREFIX = /^.*\/upload\/(?:\d+\/)?[0-9a-f]{8}-/;
const BARE_PREFIX = /^(?!\d{8})[0-9a-f]{8}-/;
/** What Django puts after a name that is taken: seven random letters and digits. A word has no capital inside. */
const RANDOM_SUFFIX = /_(?=\w{1,6}[A-Z])(?=\w{0,6}[a-z\d])[A-Za-z\d]{7}(?=\.[^.]+$)/;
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
  const url = unescape(path.replace(/^.*\?d=/, "").replace(/\?.*/s, ""))
    .normalize()
    .replaceAll("\\", "/");
  return [...new Set([path, path.replace(/^'/, ""), url, url.replace(UPLOAD_PREFIX, "")])];
}

/** A name as Django's `get_valid_filename` stores it: `fox (1).png` becomes `fox_1.png`. */
function asStored(name: string): string {
  return name
    .trim()
    .replaceAll(" ", "_")
    .replace(/[^\p{L}\p{N}_.-]/gu, "")
    .toLowerCase();
}

/** What a file may have been called before an upload renamed it. */
function beforeUpload(spelling: string): string[] {
  const name = spelling.slice(spelling.lastIndexOf("/") + 1);
  const unprefixed = name.replace(BARE_PREFIX, "");
  const earlier = [unprefixed, unprefixed.replace(RANDOM_SUFFIX, "")].filter((other) => other !== name);
  return name === spelling || /\/upload\/(\d+\/)?[^/]+$/.test(spelling) ? [name, ...earlier] : earlier;
}

/** The files that a name can mean, and what had to be assumed. */
interface Found {
  files: string[];
  /** The folders at the start of the name that no file has. */
  dropped?: string;
  /** The name is not the file's own, but one that an upload may have given it. */
  isRenamed?: true;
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
  readonly #byStoredName: Index;
  readonly #known: Map<string, Found>;
  readonly #roots: string[];

  /** `files` are relative to the batch's folder, and `roots` are what the imported file calls that folder. */
  constructor(files: readonly string[], roots: readonly string[] = []) {
    this.#byPath = indexesOf(files, (file) => [file]);
    this.#byEnding = indexesOf(files, endingsOf);
    this.#byStoredName = new Index(files, (file) => endingsOf(file).slice(-1), asStored);
    this.#known = new Map(files.map((file) => [file, { files: [file] }]));
    this.#roots = roots.map((root) => root.normalize().replaceAll("\\", "/").replace(/\/*$/, "/"));
  }

  /** None if no file has that name; several if the name does not tell them apart. */
  find(name: string): Found {
    if (!this.#known.has(name)) this.#known.set(name, name.length > LONGEST_NAME ? { files: [] } : this.#search(name));
    return this.#known.get(name)!;
  }

  /** The files in other folders that have this one's name. */
  namesakesOf(file: string): string[] {
    return (this.#byEnding[0]!.get(endingsOf(file.normalize()).at(-1)!) ?? []).filter((other) => other !== file);
  }

  /** The name must end the file's path, or the path the name: `old/1.png` is not `new/1.png`. */
  #search(name: string): Found {
    const spellings = spellingsOf(name);
    const among = (indexes: Index[], names: string[]): string[] | undefined =>
      names.flatMap((spelling) => indexes.map((index) => index.get(spelling))).find(Boolean);
    const rooted = spellings.flatMap((spelling) =>
      this.#roots.flatMap((root) => (spelling.startsWith(root) ? spelling.slice(root.length) : [])),
    );
    if (rooted.length > 0) return { files: among(this.#byPath, rooted) ?? [] };
    const whole = among(this.#byPath, spellings) ?? among(this.#byEnding, spellings);
    if (whole) return { files: whole };
    for (const spelling of this.#roots.length > 0 ? [] : spellings) {
      for (const ending of endingsOf(spelling)) {
        const files = among(this.#byPath, [ending]);
        if (files) return { files, dropped: spelling.slice(0, -ending.length) };
      }
    }
    const earlier = spellings.flatMap(beforeUpload);
    const files = among([...this.#byEnding, this.#byStoredName], earlier);
    return files ? { files, isRenamed: true } : { files: [] };
  }
}
