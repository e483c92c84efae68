import type { BatchTallies } from "../../agreement/judge-copies.ts";
import manifest from "../../../package.json" with { type: "json" };
import type { Database } from "../../db/database.ts";
import type { FileHashes, HashedFile } from "../../folder/disk/file-hashes.ts";
import type { StudyTally } from "../../leaderboard/tally.ts";
import { LISTING_VERSION, type BatchListing } from "../../review/listing-entry.ts";

const VERSION = `${manifest.version} ${LISTING_VERSION}`;

/** The state of a batch's files when its listing was made. */
export interface Fingerprint {
  work: string;
  images: string;
  /** The images that `images` covers. */
  files: string[];
}

export interface Indexed {
  listing: BatchListing;
  /** Null if the batch cannot be read. */
  judgeTallies: BatchTallies | null;
  /** Null too if it is too large for a study. */
  studyTally: StudyTally | null;
  fingerprint: Fingerprint;
}

const IDS_PER_QUERY = 500;

/** Matches no folder, so that the listing is made again. */
export const OUTDATED: Fingerprint = { work: "outdated", images: "", files: [] };

/** What is remembered of each batch between runs. Losing it costs only the time to read the batches again. */
export class BatchIndex {
  readonly #savedHashes = new WeakMap<FileHashes, number>();

  constructor(private readonly db: Database) {}

  async load(): Promise<Map<string, Indexed>> {
    const rows = await this.db.batchIndex.findMany({
      select: { id: true, fingerprint: true, summary: true, judgeTallies: true, studyTally: true },
    });
    return new Map(
      rows.flatMap(({ id, fingerprint, summary, judgeTallies, studyTally }) => {
        const { version, ...stored } = JSON.parse(fingerprint) as Fingerprint & { version?: string };
        // Another release may list a batch otherwise.
        if (version !== VERSION || judgeTallies === null || studyTally === null) return [];
        const listing = JSON.parse(summary) as BatchListing;
        const tallies = {
          judgeTallies: JSON.parse(judgeTallies) as BatchTallies | null,
          studyTally: JSON.parse(studyTally) as StudyTally | null,
        };
        return [[id, { listing, ...tallies, fingerprint: stored }]];
      }),
    );
  }

  async knownHashes(id: string): Promise<Map<string, HashedFile>> {
    const row = await this.db.batchIndex.findUnique({ where: { id }, select: { hashes: true } });
    return new Map(row ? (JSON.parse(row.hashes) as [string, HashedFile][]) : []);
  }

  /** The hashes of the images of those of these batches that have a row. */
  async imagesOf(ids: readonly string[]): Promise<Map<string, string[]>> {
    const images = new Map<string, string[]>();
    for (let from = 0; from < ids.length; from += IDS_PER_QUERY) {
      const where = { id: { in: ids.slice(from, from + IDS_PER_QUERY) } };
      for (const { id, hashes } of await this.db.batchIndex.findMany({ where, select: { id: true, hashes: true } })) {
        images.set(
          id,
          (JSON.parse(hashes) as [string, HashedFile][]).map(([, { sha256 }]) => sha256),
        );
      }
    }
    return images;
  }

  async save(
    { listing, judgeTallies, studyTally, fingerprint }: Indexed,
    hashes: FileHashes | undefined,
  ): Promise<void> {
    const { id } = listing;
    const isNews = hashes !== undefined && hashes.revision > (this.#savedHashes.get(hashes) ?? 0);
    if (isNews) this.#savedHashes.set(hashes, hashes.revision);
    const row = {
      summary: JSON.stringify(listing),
      judgeTallies: JSON.stringify(judgeTallies),
      studyTally: JSON.stringify(studyTally),
      fingerprint: JSON.stringify({ version: VERSION, ...fingerprint }),
      ...(isNews && { hashes: JSON.stringify([...hashes.known]) }),
    };
    await this.db.batchIndex.upsert({
      where: { id },
      create: { id, hashes: "[]", ...row },
      update: row,
      select: { id: true },
    });
  }

  /** With null, every batch. */
  async outdate(id: string | null): Promise<void> {
    const fingerprint = JSON.stringify({ version: VERSION, ...OUTDATED });
    await this.db.batchIndex.updateMany({ where: id ? { id } : {}, data: { fingerprint } });
  }
}
