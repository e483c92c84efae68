import { LIMITS } from "../../contract/limits.ts";
import { refusedUpload } from "../../folder/creating/staging.ts";
import { WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { KEPT_FOLDER } from "../../folder/records/kept-file.ts";

/** What operating systems and Tiebreak's own writers leave in a folder. An upload is a new batch, and brings no id. */
const LITTER = /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.tiebreak[.-].*|\.git)$/is;

/** The plain names that lead to an uploaded file, or null for one that is not worth keeping. */
export function segmentsOf(name: string): string[] | null {
  const shown = JSON.stringify(name.slice(0, 200));
  const segments = name.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");
  // Windows drops dots and spaces from the end of a name.
  if (/^([\\/]|[A-Za-z]:)/.test(name) || segments.some((segment) => /^[. ]+$/.test(segment))) {
    throw refusedUpload(`the entry ${shown} leads out of the folder`);
  }
  if (name.includes("\0") || (process.platform === "win32" && /["*:<>?|]/.test(name))) {
    throw refusedUpload(`no file can be called ${shown} here`);
  }
  if (segments.length > LIMITS.foldersDeepPerUpload) {
    throw refusedUpload(`the entry ${shown} is more than ${LIMITS.foldersDeepPerUpload} folders deep`, "too-large");
  }
  const isKept = segments.some((segment, index) => segment === KEPT_FOLDER && segments[index - 1] === WORK_FOLDER);
  return segments.length === 0 || isKept || segments.some((segment) => LITTER.test(segment)) ? null : segments;
}

export function refuseTooManyFiles(count: number): void {
  if (count > LIMITS.filesPerUpload)
    throw refusedUpload(`it has more than ${LIMITS.filesPerUpload} files`, "too-large");
}
