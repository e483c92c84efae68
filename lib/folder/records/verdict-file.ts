import { readFileSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { formatVerdict, parseForEditing, parseVerdict } from "../../contract/verdict-text.ts";
import type { JsonObject } from "../../contract/verdict.ts";
import { replaceFile } from "../disk/replace-file.ts";
import { stampOf, statWorkFile, VERDICT } from "../disk/work-files.ts";

interface Contents {
  stamp: string;
  text: string;
  value?: JsonObject;
  editable?: JsonObject;
}

/** verdict.json, read again only when it has changed. */
export class VerdictFile {
  readonly path: string;
  /** Rises when the file is found to differ from what was last read or written here. */
  revision = 0;
  #contents: Contents | null = null;

  constructor(workDir: string) {
    this.path = path.join(workDir, VERDICT);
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

  /** The same, in the form that `write` gives back unchanged. Copy what you change; numbers may be stand-ins. */
  readForEditing(): JsonObject | null {
    const contents = this.read() && this.#contents;
    return contents && (contents.editable ??= parseForEditing(contents.text));
  }

  /** Replaces the file atomically. The caller holds the folder's lock. */
  async write(verdict: JsonObject): Promise<void> {
    const text = formatVerdict(verdict);
    statWorkFile(this.path);
    await replaceFile(this.path, text);
    this.#contents = { stamp: "", text, editable: verdict };
  }

  #load(): Contents | null {
    const stats = statWorkFile(this.path);
    if (!stats) {
      if (this.#contents) this.revision++;
      return (this.#contents = null);
    }
    const stamp = stampOf(stats);
    if (stamp === this.#contents?.stamp) return this.#contents;
    if (stats.size > LIMITS.bytesPerVerdict) {
      throw new TiebreakError("too-large", "verdict-too-large", `${VERDICT} is over ${LIMITS.bytesPerVerdict} bytes`);
    }
    const text = new TextDecoder().decode(readFileSync(this.path));
    if (text !== this.#contents?.text) this.revision++;
    this.#contents = text === this.#contents?.text ? { ...this.#contents, stamp } : { stamp, text };
    return this.#contents;
  }
}
