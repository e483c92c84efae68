import path from "node:path";
import { SERVER } from "../../accounts/actor.ts";
import { textIn } from "../../contract/verdict.ts";
import { count } from "../../contract/wording/count.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { initVerdict } from "../../folder/creating/init-verdict.ts";
import { startNextRound } from "../../folder/creating/next-round.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import { startOf } from "../../folder/snapshot/round.ts";
import { judgingOf, withJudging } from "./judging-key.ts";
import type { Survey } from "./survey.ts";

/** After a sign-off, images join as they do on reopening, so that one may take the name of an image that is gone. */
function joinNextRound(batch: Batch, { joining }: Survey): Promise<void> {
  const by = SERVER.name;
  return batch.write(async (writer) => {
    if (batch.journal.signoff?.result === "sent back") await startNextRound(batch, writer, { by, automatic: true });
    batch.assertTakesDecisions();
    await writer.appendJournal(joining.map(({ file, sha256 }) => ({ type: "image-joined", by, file, sha256 })));
    await writeVerdict(batch);
  });
}

/** Makes the batch, or gives it the new images and the brief. A batch that was sent back starts its next round. */
export async function takeIn(survey: Survey): Promise<Batch> {
  const { workDir, brief, joining, leftOut, hashes, batch: existing } = survey;
  existing?.assertWritable();
  const hasRounds = existing !== null && existing.journal.history.length > 0;
  if (hasRounds && (joining.length > 0 || existing.journal.signoff)) await joinNextRound(existing, survey);
  const files = hasRounds ? [] : joining.map(({ file }) => path.resolve(path.dirname(workDir), file));
  if (!existing?.verdict || files.length > 0 || brief !== textIn(existing.verdict.brief))
    await initVerdict(workDir, files, { brief });
  const batch = existing ?? (await Batch.open(workDir, { hashes }));
  if (judgingOf(batch.verdict).left_out) return batch;

  if (leftOut.length > 0) {
    const some = `${count(leftOut.length, "image")} of the folder, such as ${leftOut[0]!.file}`;
    survey.warnings.push(`the batch leaves out ${some}; \`verdict init\` adds images`);
  }
  const left_out = leftOut.map(({ sha256 }) => startOf(sha256));
  await batch.write(() => batch.verdictFile.edit(() => withJudging(batch.verdictFile.readForEditing()!, { left_out })));
  return batch;
}
