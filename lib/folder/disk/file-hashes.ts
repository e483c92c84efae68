import { createHash } from "node:crypto";
import { createReadStream, realpathSync, statSync, type BigIntStats } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isInside } from "./file-names.ts";
import { hashTally } from "./hash-tally.ts";
import { stampOf } from "./work-files.ts";

/** Looking at a file is synchronous, so a long survey lets requests in after this many. */
export const FILES_PER_TURN = 200;

export interface HashedFile {
  /** With links resolved. */
  path: string;
  stamp: string;
  sha256: string;
}

export async function hashFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  const stream = createReadStream(file);
  await pipeline(stream, hash);
  hashTally.files++;
  hashTally.bytes += stream.bytesRead;
  return hash.digest("hex");
}

export function statFile(file: string): BigIntStats | undefined {
  try {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    // Recorded paths come from other machines, and may be no legal name here.
    return undefined;
  }
}

/** Hashes each file once per change. */
export class FileHashes {
  readonly known: Map<string, HashedFile>;
  /** Rises with every file hashed. */
  revision = 0;

  /** With `within`, a file whose real path is outside those folders is treated as absent. */
  constructor(
    private readonly within?: readonly string[],
    known: Iterable<[string, HashedFile]> = [],
  ) {
    this.known = new Map(known);
  }

  /** Null if there is no such file, or it cannot be read. */
  async of(file: string): Promise<HashedFile | null> {
    const stamp = stampOf(statFile(file));
    if (stamp === "") return null;
    const known = this.known.get(file);
    if (known?.stamp === stamp && this.#allows(known.path)) return known;
    try {
      const real = realpathSync.native(file);
      if (!this.#allows(real)) return null;
      const hashed = { path: real, stamp, sha256: await hashFile(real) };
      this.known.set(file, hashed);
      this.revision++;
      return hashed;
    } catch {
      return null;
    }
  }

  #allows(real: string): boolean {
    return this.within?.some((folder) => isInside(folder, real)) ?? true;
  }
}
