import type { Snapshot } from "../folder/snapshot.ts";
import { isWritable, readOnlyError } from "../folder/work-files.ts";

export interface Blocker {
  code: string;
  message: string;
}

/** What stands in the way of a sign-off, whatever the lead says about open questions. */
export function blockersOf(snapshot: Snapshot): Blocker[] {
  const { workDir } = snapshot.batch;
  return [
    ...(isWritable(workDir) ? [] : [{ code: "read-only", message: readOnlyError(workDir).message }]),
    ...snapshot.problems.map((message) => ({ code: "invalid", message })),
    ...snapshot.missing.map((message) => ({ code: "image-missing", message })),
  ];
}
