import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { pairId, sha256 } from "../../contract/digest.ts";
import { isTiebreakError } from "../../contract/error.ts";
import type { Summary } from "../../contract/journal/summary-entries.ts";
import { itemsOf, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { followsFrom } from "../../ranking/summary.ts";
import type { FileHashes } from "../disk/file-hashes.ts";
import { isNetworkPath } from "../disk/file-names.ts";
import { VERDICT } from "../disk/work-files.ts";
import type { Records } from "./records.ts";
import type { VerdictFile } from "./verdict-file.ts";

function countIn(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;
}

function filesOf({ files }: JsonObject): string[] {
  return Array.isArray(files) ? files.map((file) => textIn(file)) : [];
}

/** Null if there is nothing to rank. A string says why the verdict cannot be used without losing a part of it. */
async function summaryIn(
  verdict: JsonObject,
  hashOf: (file: string) => Promise<string>,
): Promise<Summary | string | null> {
  const summary: Summary = { rows: [], abstained: [] };
  const places = new Map<string, number>();
  async function add(row: JsonObject): Promise<number> {
    const file = textIn(row.file);
    const hash = await hashOf(file);
    if (places.has(hash)) return places.get(hash)!;
    const [wins, losses, ties] = [countIn(row.wins), countIn(row.losses), countIn(row.ties)];
    const strength = typeof row.strength === "number" ? row.strength : 1;
    summary.rows.push({ file, sha256: hash, strength, wins, losses, ties, close: row.close_to_next !== false });
    places.set(hash, places.size);
    return places.size - 1;
  }

  for (const [index, row] of objectsIn(verdict.ranking)
    .sort((x, y) => countIn(x.rank) - countIn(y.rank))
    .entries()) {
    if (!textIn(row.file) || (await add(row)) !== index) return `ranking row ${index + 1} names no image of its own`;
  }
  const listed = new Set<string>();
  const tiesListed: number[] = [];
  for (const [index, entry] of objectsIn(verdict.abstained).entries()) {
    const [first, second, third] = filesOf(entry);
    // An image that the ranking lacks goes below it, in no established order.
    const [a, b] = first && second && !third ? [await add({ file: first }), await add({ file: second })] : [0, 0];
    if (a === b) return `abstained entry ${index + 1} does not name two different images`;
    const id = pairId(summary.rows[a]!.sha256, summary.rows[b]!.sha256);
    if (listed.has(id)) continue;
    listed.add(id);
    summary.abstained.push({ a, b, reason: textIn(entry.reason) });
    for (const place of [a, b]) tiesListed[place] = (tiesListed[place] ?? 0) + 1;
  }
  summary.rows.forEach((row, place) => (row.ties = Math.max(row.ties, tiesListed[place] ?? 0)));
  return summary.rows.length > 0 ? summary : null;
}

/** Finds the judge's own ranking in a folder with no pairs: in verdict.json, or in review.jsonl once that is rewritten. */
export class SummaryReader {
  #last: { verdict: JsonObject | null; summary: Summary | string | null } | null = null;

  constructor(
    private readonly root: string,
    private readonly verdictFile: VerdictFile,
    private readonly hashes: FileHashes,
  ) {}

  /** The very object that the records were built on, for as long as that still holds. */
  async summaryFor(records: Records): Promise<Summary | null> {
    records.summaryFault = null;
    if (records.hasPairs) return null;
    const { journal, ledger } = records;
    let written = await this.#written(journal.summary);
    if (typeof written === "string") {
      records.summaryFault = `${VERDICT}: ${written}, so its ranking cannot be used`;
      written = null;
    }
    const ruled = new Set(journal.rulings.map(({ row }) => row.pair));
    const isOurs = journal.summary && (!written || followsFrom(journal.summary, written, ruled, journal.roster));
    const summary = isOurs ? journal.summary : written;
    return isDeepStrictEqual(summary, ledger.summary) ? ledger.summary : summary;
  }

  async #written(kept: Summary | null): Promise<Summary | string | null> {
    const verdict = this.#verdict();
    if (this.#last?.verdict === verdict) return this.#last.summary;
    const byName = (images: readonly { file: string; sha256?: string }[]): Map<string, string | undefined> =>
      new Map(images.map((image) => [image.file.normalize(), image.sha256?.length === 64 ? image.sha256 : undefined]));
    const [items, earlier] = [byName(itemsOf(verdict)), byName(kept?.rows ?? [])];
    let isComplete = true;
    const hashOf = async (file: string): Promise<string> => {
      const hash = items.get(file.normalize()) ?? (await this.#hashOnDisk(file)) ?? earlier.get(file.normalize());
      isComplete &&= hash !== undefined;
      // A stand-in keeps the row, which is then reported as missing.
      return hash ?? sha256(`missing ${file.normalize()}`);
    };
    const summary = verdict && (await summaryIn(verdict, hashOf));
    this.#last = isComplete ? { verdict, summary } : null;
    return summary;
  }

  /** Whoever asks the batch for its verdict hears why it cannot be read. */
  #verdict(): JsonObject | null {
    try {
      return this.verdictFile.read();
    } catch (error) {
      if (isTiebreakError(error)) return null;
      throw error;
    }
  }

  async #hashOnDisk(file: string): Promise<string | undefined> {
    if (isNetworkPath(file)) return undefined;
    for (const name of new Set([file, file.normalize("NFC"), file.normalize("NFD"), file.replaceAll("\\", "/")])) {
      const hashed = await this.hashes.of(path.resolve(this.root, name));
      if (hashed) return hashed.sha256;
    }
    return undefined;
  }
}
