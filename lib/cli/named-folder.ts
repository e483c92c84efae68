import { statSync } from "node:fs";
import { TiebreakError } from "../contract/error.ts";

/** For a folder that a user named. The refusal repeats the name as it was typed. */
export function assertFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new TiebreakError("not-found", "no-directory", `no folder ${folder}`);
}
