import { randomUUID } from "node:crypto";
import { link, rm, stat, statfs, writeFile } from "node:fs/promises";
import path from "node:path";
import { errorMessage } from "../../contract/error.ts";
import { formatBytes } from "../../contract/wording/format-bytes.ts";
import { diskOf } from "../disk/disk-use.ts";
import { checkClock } from "./clock.ts";
import type { Trouble } from "./trouble.ts";

const NEARLY_FULL_BYTES = 100 * 1024 * 1024;
const FEW_INODES = 1000;
/** Linux's numbers for NFS, SMB, CIFS and SMB2. */
const NETWORK_TYPES = [0x6969, 0x517b, 0xff534d42, 0xfe534d42];
const MAKE_ROOM = "Make room or enlarge the disk. Settings → System shows what can be cleared.";

export async function isOnNetwork(folder: string): Promise<boolean> {
  return process.platform === "linux" && NETWORK_TYPES.includes((await statfs(folder)).type);
}

export async function checkSpace(place: string): Promise<Trouble[]> {
  const [{ freeBytes, low }, { files, ffree }] = await Promise.all([diskOf(place), statfs(place)]);
  // A disk that has no fixed number of inodes says 0.
  const isOutOfInodes = files > 0 && ffree < FEW_INODES;
  if (!low && !isOutOfInodes) return [];
  const left = isOutOfInodes ? `${ffree} more files fit` : `${formatBytes(freeBytes)} are free`;
  const severity = isOutOfInodes || freeBytes < NEARLY_FULL_BYTES ? "problem" : "warning";
  const what = `Only ${left} on this disk. Once it is full, no vote can be saved.`;
  return [{ check: "space", severity, what, remedy: MAKE_ROOM, place }];
}

async function checkLink(probe: string): Promise<Trouble[]> {
  try {
    await link(probe, `${probe}-link`);
    return [];
  } catch {
    const what = "This disk makes no hard links, so a sign-off that must replace matches.jsonl would be refused.";
    const remedy = "Keep the batches on a disk that has them, such as ext4, XFS, APFS or NTFS.";
    return [{ check: "hard-links", severity: "problem", what, remedy, place: path.dirname(probe) }];
  }
}

/** Tries the disk with a hidden file, which it removes. A file server dates that file by its own clock. */
export async function probeDisk(place: string): Promise<Trouble[]> {
  const probe = path.join(place, `.tiebreak-doctor-${randomUUID()}`);
  try {
    const before = Date.now();
    await writeFile(probe, "probe", { flag: "wx", flush: true });
    const { mtimeMs } = await stat(probe);
    return [...checkClock("the disk's", mtimeMs, before, Date.now()), ...(await checkLink(probe))];
  } catch (error) {
    const what = `No file could be written here (${errorMessage(error)}).`;
    const remedy = "Check the disk's room, the user's quota, and that the disk is mounted for writing.";
    return [{ check: "file-system", severity: "problem", what, remedy, place }];
  } finally {
    for (const file of [probe, `${probe}-link`]) await rm(file, { force: true }).catch(() => undefined);
  }
}
