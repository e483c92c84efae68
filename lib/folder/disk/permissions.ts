import {
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  statSync,
  type Stats,
} from "node:fs";
import path from "node:path";
import { MATCHES, PAIRS, VERDICT } from "./work-files.ts";

// A judge may run as another user of the folder's group, and must still be able to write after Tiebreak has.

export type Permissions = Pick<Stats, "uid" | "gid" | "mode">;

/** Those of the file itself. A new one takes those of the judge's files beside it, or else of its folder. */
export function permissionsFor(file: string): Permissions {
  const folder = path.dirname(file);
  const own = lstatSync(file, { throwIfNoEntry: false });
  if (own?.isFile()) return own;
  const beside = [MATCHES, PAIRS, VERDICT].map((name) => lstatSync(path.join(folder, name), { throwIfNoEntry: false }));
  const { uid, gid, mode } = beside.find((stats) => stats?.isFile()) ?? statSync(folder);
  return { uid, gid, mode: (mode & 0o666) | 0o600 };
}

/** As far as we may: only root gives a file away, only a member gives it to a group, and some disks know neither. */
export function givePermissions(descriptor: number, { uid, gid, mode }: Permissions): void {
  if (process.platform === "win32") return;
  const steps = [
    () => fchownSync(descriptor, -1, gid),
    () => fchownSync(descriptor, uid, -1),
    () => fchmodSync(descriptor, mode & 0o7777),
  ];
  for (const step of steps) {
    try {
      step();
    } catch {
      // The other steps may still be allowed.
    }
  }
}

/** Makes a folder like the one that it is in, unless it is there. */
export function makeSubfolder(folder: string): void {
  if (!mkdirSync(folder, { recursive: true }) || process.platform === "win32") return;
  const descriptor = openSync(folder, constants.O_RDONLY | constants.O_NOFOLLOW);
  givePermissions(descriptor, statSync(path.dirname(folder)));
  closeSync(descriptor);
}
