import { isDeepStrictEqual } from "node:util";
import { localTime } from "../../contract/time.ts";
import type { JsonObject } from "../../contract/verdict.ts";
import type { VerdictFile } from "../records/verdict-file.ts";
import { currentVerdict } from "../snapshot/current-verdict.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

export function isVerdictCurrent(snapshot: Snapshot): boolean {
  return isDeepStrictEqual(snapshot.verdict, snapshot.onDisk);
}

/** verdict.json as it ought to be, in the form for writing. */
export function updatedVerdict(file: VerdictFile, snapshot: Snapshot): JsonObject {
  return { ...currentVerdict(file.readForEditing() ?? snapshot.stored, snapshot), updated: localTime() };
}

/** Replaces verdict.json if it is out of date. The caller has the folder's lock. */
export function updateVerdict(file: VerdictFile, takeSnapshot: () => Promise<Snapshot>): Promise<void> {
  return file.edit(async () => {
    const snapshot = await takeSnapshot();
    return isVerdictCurrent(snapshot) ? null : updatedVerdict(file, snapshot);
  });
}
