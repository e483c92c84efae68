import { fstatSync, readFileSync, statSync, type BigIntStats } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { formatVerdict, parseForEditing, parseVerdict } from "../../contract/verdict-text.ts";
import type { JsonObject } from "../../contract/verdict.ts";
import { syncFolder } from "../disk/append.ts";
import { isJson, readRange } from "../disk/line-reader.ts";
import type { FolderLock } from "../disk/lock.ts";
import { replaceFile } from "../disk/replace-file.ts";
import { ReplacedFiles } from "../disk/replaced-files.ts";
import { contentStampOf, keepsChangingError, stampOf, statWorkFile, VERDICT } from "../disk/work-files.ts";

const ATTEMPTS = 10;
/** How long after a judge emptied the file a reader waits for the rest of that save. */
const SAVING_MS = 250;

interface Owner {
  lock: FolderLock;
  /** Hears when a judge has saved to a file that was replaced here, which `putBackLateSave` mends. */
  onLateSave(): void;
}

interface Contents {
  stamp: string;
  text: string;
  value?: JsonObject;
  editable?: JsonObject;
}

function isBeingSaved(text: string, { mtimeMs }: BigIntStats): boolean {
  return !text.trimEnd().endsWith("}") && Math.abs(Date.now() - Number(mtimeMs)) < SAVING_MS;
}

/** Readers are synchronous, and a save is nearly always over within a millisecond. */
function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** verdict.json, read again only when it has changed. A judge rewrites it in place at any time, and takes no lock. */
export class VerdictFile {
  readonly path: string;
  /** Rises when the file is found to differ from what was last read or written here. */
  revision = 0;
  #contents: Contents | null = null;
  readonly #replaced: ReplacedFiles;
  /** The content stamp of the file that was last put in place here. */
  #installed = "";

  /** Without an owner, it can only be read. */
  constructor(
    workDir: string,
    private readonly owner?: Owner,
  ) {
    this.path = path.join(workDir, VERDICT);
    this.#replaced = new ReplacedFiles(() => owner?.onLateSave());
  }

  /** Empty if there is no file. */
  get stamp(): string {
    return stampOf(statWorkFile(this.path));
  }

  text(): string | null {
    return this.#load()?.text ?? null;
  }

  /** Null if there is no file. Throws if it cannot be a version-1 verdict. */
  read(): JsonObject | null {
    const contents = this.#load();
    return contents && (contents.value ??= parseVerdict(contents.text));
  }

  /** The same, in the form that `edit` gives back unchanged. Copy what you change; numbers may be stand-ins. */
  readForEditing(): JsonObject | null {
    const contents = this.read() && this.#contents;
    return contents && (contents.editable ??= parseForEditing(contents.text));
  }

  /**
   * Replaces the file by what `change` makes of it, unless that is null. If another program saves the file meanwhile,
   * `change` runs again. The caller has the folder's lock.
   */
  async edit(change: () => Promise<JsonObject | null> | JsonObject | null): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      this.#load();
      const { revision } = this;
      const editable = await change();
      if (!editable || (await this.#replace(revision, { text: formatVerdict(editable), editable }))) return;
    }
    throw keepsChangingError(VERDICT);
  }

  /** Puts a judge's save in place if it went to a replaced file, and is complete. The caller has the folder's lock. */
  async putBackLateSave(): Promise<void> {
    const text = this.#replaced.rewritten && this.text();
    if (text && this.#replaced.rewritten && isJson(text)) await this.#replace(this.revision, { text });
  }

  /** False if the file has changed since that revision. */
  async #replace(revision: number, contents: Omit<Contents, "stamp">): Promise<boolean> {
    if (!this.owner) throw new Error(`${this.path} was opened only to be read`);
    const { lock } = this.owner;
    const isReplaced = await replaceFile(this.path, contents.text, (draft) => {
      const [{ stamp }, installed] = [this, contentStampOf(statSync(draft, { bigint: true }))];
      this.#replaced.poll();
      this.#load({ afresh: true });
      if (this.revision !== revision) return false;
      lock.assertOurs();
      if (stamp) this.#replaced.watch(this.path);
      // Asked last, since from here on the watch catches a save.
      if (this.stamp !== stamp) return false;
      this.#replaced.markTaken();
      this.#installed = installed;
      return true;
    });
    if (!isReplaced) return false;
    this.#contents = { ...contents, stamp: "" };
    await syncFolder(path.dirname(this.path));
    this.#replaced.poll();
    return !this.#replaced.rewritten;
  }

  #load({ afresh = false } = {}): Contents | null {
    for (const deadline = performance.now() + SAVING_MS; ; pause()) {
      const live = statWorkFile(this.path);
      // Whoever has written the file since has the last word.
      if (contentStampOf(live) !== this.#installed) this.#replaced.forget();
      if (!live) {
        if (this.#contents) this.revision++;
        return (this.#contents = null);
      }
      const late = this.#replaced.rewritten?.descriptor;
      const stats = late === undefined ? live : fstatSync(late, { bigint: true });
      const stamp = stampOf(stats);
      if (stamp === this.#contents?.stamp && !afresh) return this.#contents;
      if (stats.size > LIMITS.bytesPerVerdict) {
        throw new TiebreakError("too-large", "verdict-too-large", `${VERDICT} is over ${LIMITS.bytesPerVerdict} bytes`);
      }
      const bytes = late === undefined ? readFileSync(this.path) : readRange(late, 0, Number(stats.size));
      const text = new TextDecoder().decode(bytes);
      const isSettled =
        stampOf(late === undefined ? statWorkFile(this.path) : stats) === stamp && !isBeingSaved(text, stats);
      if (!isSettled && performance.now() < deadline) continue;
      if (text !== this.#contents?.text) this.revision++;
      return (this.#contents = text === this.#contents?.text ? { ...this.#contents, stamp } : { stamp, text });
    }
  }
}
