import { accessSync, constants, lstatSync, type Stats } from "node:fs";
import path from "node:path";
import { errorCode } from "../../contract/error.ts";
import { isWritable, MATCHES, RECORDS, VERDICT } from "../disk/work-files.ts";
import { entriesOf, isWorkFolder } from "../search/find-batches.ts";
import { isImageEntry, isSearched } from "../search/image-files.ts";
import type { Trouble } from "./trouble.ts";

const { R_OK, W_OK, X_OK, S_IWGRP, S_IWOTH } = constants;
const STICKY = 0o1000;

const SHARE =
  "Put the judge's user and the server's into one group. Then run `chgrp -R GROUP DIR`, `chmod -R g+rwX DIR` and " +
  "`find DIR -type d -exec chmod g+s {} +`, and start the judge with `umask 002`.";

const TROUBLES = {
  closed: {
    check: "permissions",
    severity: "problem",
    what: "This user cannot read these. A batch in a closed folder is not found, and a closed file cannot be shown.",
    remedy: "Let the server's user read them, as with `chmod -R g+rX DIR` for a group that it is in.",
  },
  noUploads: {
    check: "permissions",
    severity: "warning",
    what: "This user cannot write to the served folder itself, so uploads and pushes would be refused.",
    remedy: "Let the server's user write to it, if batches are to come that way.",
  },
  readOnly: {
    check: "permissions",
    severity: "problem",
    what: "These work folders are read-only, so their batches would take no votes.",
    remedy: "Run `chmod -R u+w` on them, or mount their disk for writing.",
  },
  shutOut: {
    check: "other-user",
    severity: "problem",
    what: "These work folders are another user's, and this user cannot write them, so their batches would take no votes.",
    remedy: SHARE,
  },
  judgeShutOut: {
    check: "other-user",
    severity: "problem",
    what: "These files are another user's. Once the server has replaced one, a judge under that user cannot write it.",
    remedy: SHARE,
  },
  sticky: {
    check: "other-user",
    severity: "problem",
    what: "These work folders have the sticky bit, so the server cannot replace another user's files in them.",
    remedy: "Run `chmod -t` on them.",
  },
  root: {
    check: "other-user",
    severity: "warning",
    what: "These work folders are another user's, and root may do anything, so their permissions were not tested.",
    remedy: "Unless the server runs as root too, run this as its user: `sudo -u USER tiebreak doctor DIR`.",
  },
} satisfies Record<string, Trouble>;

function at(place: string, kind: keyof typeof TROUBLES): Trouble {
  return { ...TROUBLES[kind], place };
}

function isRefused(place: string, mode: number): boolean {
  try {
    accessSync(place, mode);
    return false;
  } catch (error) {
    return errorCode(error) !== "ENOENT";
  }
}

/** A file that is replaced becomes ours. It keeps its mode, and its group if we are in that. */
function staysWritable({ gid, mode }: Stats): boolean {
  return Boolean(mode & S_IWOTH || (mode & S_IWGRP && process.getgroups?.().includes(gid)));
}

function checkWorkFolder(workDir: string): Trouble[] {
  const user = process.geteuid?.();
  const folder = lstatSync(workDir);
  const foreign = [VERDICT, MATCHES].flatMap((name) => {
    const file = path.join(workDir, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats && user !== undefined && stats.uid !== user ? { file, stats } : [];
  });
  if (!isWritable(workDir)) return [at(workDir, foreign.length > 0 && user !== 0 ? "shutOut" : "readOnly")];
  if (foreign.length === 0) return [];
  if (user === 0) return [at(workDir, "root")];
  if (folder.mode & STICKY && folder.uid !== user) return [at(workDir, "sticky")];
  return foreign.filter(({ stats }) => !staysWritable(stats)).map(({ file }) => at(file, "judgeShutOut"));
}

/** Walks a folder as the server would, but says what it would pass over in silence. */
export function checkAccess(directory: string): { workDirs: string[]; troubles: Trouble[] } {
  const workDirs: string[] = [];
  const troubles = isRefused(directory, W_OK) ? [at(directory, "noUploads")] : [];
  function visit(folder: string): void {
    if (isRefused(folder, R_OK | X_OK)) return void troubles.push(at(folder, "closed"));
    if (isWorkFolder(folder)) {
      workDirs.push(folder);
      troubles.push(...checkWorkFolder(folder));
    }
    for (const entry of entriesOf(folder)) {
      const place = path.join(folder, entry.name);
      const isRead = isImageEntry(entry) || RECORDS.includes(entry.name);
      // A mounted disk has one that only root may open.
      if (isSearched(entry) && entry.name !== "lost+found") visit(place);
      else if (isRead && isRefused(place, R_OK)) troubles.push(at(place, "closed"));
    }
  }
  visit(directory);
  return { workDirs, troubles };
}
