import { randomUUID } from "node:crypto";
import { linkSync, lstatSync, renameSync, statSync, unlinkSync } from "node:fs";
import path from "node:path";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { appendLines, syncFolder } from "../disk/append.ts";
import type { FolderLock } from "../disk/lock.ts";
import { makeSubfolder } from "../disk/permissions.ts";
import { onceReleased } from "../disk/replace-file.ts";
import { MATCHES, stampOf, statWorkFile } from "../disk/work-files.ts";
import { bytesOf, firstRowLacking, isSealed, KEPT_FOLDER, keptName, listKept, type KeptFile } from "./kept-file.ts";

/** What FAT, exFAT and some network shares answer, on Linux, macOS and Windows. */
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "EISDIR"];

/** The earlier versions of matches.jsonl, and the rows that a judge still writes to them. */
export class KeptMatches {
  readonly #matches: string;
  readonly #folder: string;
  /** The stamps of copies that were compared with matches.jsonl, and have nothing to carry over. */
  readonly #compared = new Set<string>();

  constructor(private readonly workDir: string) {
    this.#matches = path.join(workDir, MATCHES);
    this.#folder = path.join(workDir, KEPT_FOLDER);
  }

  hasRowsToCarry(): boolean {
    try {
      return listKept(this.workDir).some((kept) => !this.#isLive(kept) && this.#toCarry(kept) !== null);
    } catch {
      // Another process renamed a file between the listing and the look: it is carrying them over.
      return false;
    }
  }

  /** Gives matches.jsonl its second name, before it is replaced by a file that has its first `carried` bytes. */
  async keep(lock: FolderLock, carried: number): Promise<void> {
    const name = keptName({ file: this.#matches, id: randomUUID(), carried, underway: null });
    lock.assertOurs();
    makeSubfolder(this.#folder);
    if (!lstatSync(this.#folder).isDirectory()) throw new Error(`${this.#folder} must be a plain folder`);
    try {
      linkSync(this.#matches, path.join(this.#folder, name));
    } catch (error) {
      if (!NO_HARD_LINKS.includes(errorCode(error) ?? "")) throw error;
      const message = `${this.workDir} is on a disk without hard links, so a judge's rows could be lost; copy the batch to another`;
      throw new TiebreakError("conflict", "no-hard-links", message);
    }
    await syncFolder(this.#folder);
  }

  /** Appends, exactly once, the rows that replaced files have gained. */
  async carryOver(lock: FolderLock): Promise<void> {
    for (const listed of listKept(this.workDir)) {
      if (this.#isLive(listed)) {
        await onceReleased(this.#matches, async () => {
          lock.assertOurs();
          unlinkSync(listed.file);
        });
        continue;
      }
      const due = this.#toCarry(listed);
      if (!due) continue;
      const { lines, ...kept } = due;
      const live = statWorkFile(this.#matches);
      const underway = kept.underway ?? { end: kept.carried + lines.length, mark: Number(live?.size ?? 0) };
      const file = await this.#rename(lock, { ...kept, underway });
      await syncFolder(this.#folder);
      const isAppended = kept.underway && live && bytesOf(this.#matches, underway.mark).includes(lines);
      if (!isAppended) await appendLines(lock, { file: this.#matches, lines });
      await this.#rename(lock, { ...kept, file, carried: underway.end, underway: null });
    }
  }

  /** Whether it is still matches.jsonl itself, as when a process died before it replaced the file. */
  #isLive({ file }: KeptFile): boolean {
    return statWorkFile(this.#matches)?.ino === statSync(file, { bigint: true }).ino;
  }

  #toCarry(listed: KeptFile): (KeptFile & { lines: Buffer }) | null {
    const stats = statSync(listed.file, { bigint: true });
    if (stats.size <= listed.carried || this.#compared.has(stampOf(stats))) return null;
    const kept = isSealed(listed) ? listed : this.#measureAgain(listed);
    if (!kept) {
      this.#compared.add(stampOf(stats));
      return null;
    }
    const gained = bytesOf(kept.file, kept.carried, kept.underway?.end);
    const lines = gained.subarray(0, gained.lastIndexOf("\n") + 1);
    return lines.length > 0 ? { ...kept, lines } : null;
  }

  /** A copy or a clone may have other bytes, so its rows are compared. Null if it has none to carry over. */
  #measureAgain(kept: KeptFile): KeptFile | null {
    const carried = firstRowLacking(kept.file, this.#matches);
    // A matches.jsonl that lacks even rows that were carried over is another file, and is owed nothing.
    return carried === null || carried < kept.carried ? null : { ...kept, carried, underway: null };
  }

  async #rename(lock: FolderLock, kept: KeptFile): Promise<string> {
    const renamed = path.join(this.#folder, keptName(kept));
    await onceReleased(kept.file, async () => {
      lock.assertOurs();
      renameSync(kept.file, renamed);
    });
    return renamed;
  }
}
