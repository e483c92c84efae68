import { statSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { sha256 } from "../../contract/digest.ts";
import { FILES_PER_TURN, statFile } from "../disk/file-hashes.ts";
import {
  ARCHIVED,
  isWritable,
  JOURNAL,
  MATCHES,
  METADATA_FILES,
  OTHER_LOOKS,
  PAIRS,
  stampOf,
  VERDICT,
} from "../disk/work-files.ts";

// Polling these, and not watching, works on network volumes too, and costs an idle batch no handle.

/** Empty for what is not there, or cannot be looked at. */
function stampOrNothing(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/** Changes when any of a work folder's records does. */
export function workFingerprint(workDir: string): string {
  return [PAIRS, MATCHES, OTHER_LOOKS, JOURNAL, VERDICT, ARCHIVED]
    .map((name) => stampOrNothing(workDir + path.sep + name))
    .join();
}

/** Changes when a metadata file in a batch's folder does. */
export function metadataStamp(root: string): string {
  return METADATA_FILES.map((name) => stampOrNothing(root + path.sep + name)).join();
}

/**
 * Changes when one of these images or their metadata does, a file comes to the batch's folder, or it becomes read-only. `asHashed` holds
 * their stamps when they were hashed, if known. Those are used instead, so that a change since then shows as a difference.
 * A name that ends in a slash is a folder to which images may come.
 */
export async function imageFingerprint(
  workDir: string,
  files: readonly string[],
  asHashed: readonly (string | undefined)[] = [],
): Promise<string> {
  const root = path.dirname(workDir);
  const stamps = [stampOrNothing(root), metadataStamp(root)];
  let looked = 0;
  for (const [index, file] of files.entries()) {
    const known = asHashed[index];
    if (known === undefined && ++looked % FILES_PER_TURN === 0) await setImmediate();
    const place = root + path.sep + file;
    stamps.push(known ?? (file.endsWith("/") ? stampOrNothing(place) : stampOf(statFile(place))));
  }
  return sha256(`${isWritable(workDir)} ${stamps.join()}`).slice(0, 16);
}
