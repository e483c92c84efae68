import type { StudyAnswerEntry } from "../../contract/study.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";

/** One batch of an export. */
export interface Member {
  snapshot: Snapshot;
  /** To the pairs that a study drew. They rule nothing, so the snapshot does not have them. */
  answers: StudyAnswerEntry[];
  /** Its path within the study, or its folder's name if it is exported alone. */
  name: string;
  /** What leads from the exported folder to the batch's: its name and a slash, or nothing. */
  prefix: string;
}

export async function memberOf(batch: Batch, name: string, prefix: string = ""): Promise<Member> {
  return { snapshot: await batch.snapshot(), answers: [...batch.journal.studyAnswers.values()], name, prefix };
}
