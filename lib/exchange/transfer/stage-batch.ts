import path from "node:path";
import { Readable } from "node:stream";
import { openOrCreate } from "../../folder/batch/open-work-folder.ts";
import { stagedBatches } from "../../folder/creating/staged-batches.ts";
import type { Staging } from "../../folder/creating/staging.ts";
import { WORK_FOLDER } from "../../folder/disk/work-files.ts";
import type { Inbox } from "../../folder/transfer/inbox.ts";
import { markReceived } from "../../folder/transfer/received-batch.ts";
import type { PushList } from "./push-list.ts";
import type { PushedRecords } from "./pushed-records.ts";

/** Builds a pushed batch where no server sees it. With `judgesPart`, that is all that it takes of the records. */
export async function stageBatch(
  staging: Staging,
  inbox: Inbox,
  { records, others }: PushList,
  judgesPart: PushedRecords | null,
): Promise<{ files: number; pairs: number; looks: number }> {
  for (const { file, sha256 } of judgesPart ? others : [...others, ...records.values()]) {
    await staging.add(file.split("/"), Readable.from([await inbox.read(sha256)]));
  }
  const workDir = path.join(staging.files, WORK_FOLDER);
  const batch = await openOrCreate(workDir);
  if (judgesPart) await batch.write(async () => judgesPart.addTo(batch, await judgesPart.additionsTo(batch)));
  await stagedBatches(staging.files);
  await markReceived(workDir);
  return { files: others.length, pairs: batch.ledger.pairs.size, looks: batch.records.looks };
}
