import { lstatSync } from "node:fs";
import path from "node:path";
import { errorMessage, TiebreakError } from "../../contract/error.ts";
import { itemTags, sourceOf, type Tags } from "../../contract/tags.ts";
import { itemsOf, textIn } from "../../contract/verdict.ts";
import { folded } from "../../contract/wording/folded.ts";
import { inNameOrder } from "../../contract/wording/name-order.ts";
import { foldedName, relativeFile } from "../disk/file-names.ts";
import { WORK_FOLDER } from "../disk/work-files.ts";
import { VerdictFile } from "../records/verdict-file.ts";
import { entriesOf, isWorkFolder } from "../search/find-batches.ts";
import { FolderTree } from "../search/folder-tree.ts";
import { isReferenceFolder } from "../search/references.ts";

const NAME_LENGTH = 48;
/** Windows keeps the first kind for devices, and the search for batches passes over the others. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|artwright|node_modules|__macosx)$/;

export interface Prompt {
  /** What its owner calls it, such as a file's name or a question's number. Without one, its text tells it apart. */
  id?: string;
  /** The batch's brief. Empty if it is not known. */
  text: string;
  /** The batch's tags. */
  tags?: Tags;
}

/** Where a prompt's batch is, or is to be. */
export interface Place {
  /** Its folder, relative to the study's. */
  name: string;
  workDir: string;
  isNew: boolean;
}

type Known = Place & { id: string; text: string };

/** A batch as its verdict had it when the study was opened. */
interface KnownBatch extends Known {
  /** The source of each item, by hash, as far as the item itself tells. */
  sources: ReadonlyMap<string, string>;
}

/** The same for spellings that differ only in spaces, line ends or Unicode form. */
export function promptKey(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim();
}

/** A name that every system takes: `A fox, at dawn` gives `a-fox-at-dawn`. */
function folderNameFor(wanted: string): string {
  const words = folded(wanted)
    .normalize()
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-/, "");
  const name = [...words].slice(0, NAME_LENGTH).join("").replace(/-$/, "");
  return name === "" ? "prompt" : RESERVED.test(name) || isReferenceFolder(name) ? `${name}-prompt` : name;
}

/** As a crash leaves a new batch, before its verdict is written. */
function isHalfMade(folder: string): boolean {
  const workDir = path.join(folder, WORK_FOLDER);
  return lstatSync(workDir, { throwIfNoEntry: false })?.isDirectory() === true && !isWorkFolder(workDir);
}

/** The work folders of the batches under a folder, by name, with numbers in their order. */
export async function studyWorkFolders(directory: string): Promise<string[]> {
  const workDirs = await new FolderTree(path.resolve(directory)).workFolders();
  return workDirs.sort(inNameOrder);
}

/** Finds each prompt's batch under a folder, and names those that are still to be made. It writes nothing. */
export class Study {
  readonly batches: KnownBatch[] = [];
  readonly #byId = new Map<string, Known>();
  readonly #byText = new Map<string, Known>();
  readonly #byName = new Map<string, Known>();
  readonly #takenNames: Set<string>;

  private constructor(readonly directory: string) {
    const taken = entriesOf(directory).filter(
      (entry) => !entry.isDirectory() || !isHalfMade(path.join(directory, entry.name)),
    );
    this.#takenNames = new Set(taken.map(({ name }) => foldedName(name)));
  }

  /** The folder need not exist. */
  static async open(directory: string): Promise<Study> {
    const study = new Study(path.resolve(directory));
    const refuse = (cause: string): never => {
      throw new TiebreakError("conflict", "no-study", `${directory} cannot hold a study: ${cause}`);
    };
    if (lstatSync(directory, { throwIfNoEntry: false })?.isFile()) refuse("it is a file");
    if ([directory, path.join(directory, WORK_FOLDER)].some(isWorkFolder)) refuse("it is a batch itself");
    for (const workDir of await studyWorkFolders(directory)) {
      const name = relativeFile(study.directory, path.dirname(workDir));
      try {
        const verdict = new VerdictFile(workDir).read();
        const [id, text] = [textIn(verdict?.prompt_id), promptKey(textIn(verdict?.brief))];
        const known = { name, workDir, isNew: false, id, text };
        const items = itemsOf(verdict).map(
          (item) => [item.sha256 ?? item.file, sourceOf(item.file, itemTags(item))] as const,
        );
        study.batches.push({ ...known, sources: new Map(items) });
        study.#remember(known);
      } catch (error) {
        // Passing over it could give its prompt a second batch.
        throw new TiebreakError("unreadable", "verdict-unreadable", `${name}: ${errorMessage(error)}`);
      }
    }
    return study;
  }

  /**
   * The same prompt always gets the same place, also after its folder was renamed. An id that the study has for another
   * text is refused, so that images of different prompts never meet.
   */
  placeOf(prompt: Prompt): Place {
    const [id, text] = [promptKey(prompt.id ?? ""), promptKey(prompt.text)];
    const known = this.#find(id, text) ?? this.#newPlace(id || text);
    if (text !== "" && known.text !== "" && known.text !== text) {
      const [has, given] = [known.text, text].map((brief) => JSON.stringify(brief.slice(0, 80)));
      const message = `the batch ${known.name} is for the prompt ${has}, but ${JSON.stringify(id)} now stands for ${given}`;
      throw new TiebreakError("conflict", "other-prompt", `${message}; give the new prompt another name or study`);
    }
    this.#remember(Object.assign(known, { id: known.id || id, text: known.text || text }));
    return { name: known.name, workDir: known.workDir, isNew: known.isNew };
  }

  /** A batch that was made without an id is known by its brief, or by its folder's name. */
  #find(id: string, text: string): Known | undefined {
    if (id === "") return this.#byText.get(text);
    const fits = (known?: Known): boolean => known?.id === "" && (!text || !known.text || known.text === text);
    return (
      this.#byId.get(id) ?? [this.#byName.get(foldedName(id)), text ? this.#byText.get(text) : undefined].find(fits)
    );
  }

  #newPlace(wanted: string): Known {
    const stem = folderNameFor(wanted);
    let name = stem;
    for (let number = 2; this.#takenNames.has(name); number++) name = `${stem}-${number}`;
    this.#takenNames.add(name);
    return { name, workDir: path.join(this.directory, name, WORK_FOLDER), isNew: true, id: "", text: "" };
  }

  #remember(known: Known): void {
    if (known.id !== "" && !this.#byId.has(known.id)) this.#byId.set(known.id, known);
    if (known.text !== "" && !this.#byText.has(known.text)) this.#byText.set(known.text, known);
    if (!known.isNew) this.#byName.set(foldedName(known.name), known);
  }
}
