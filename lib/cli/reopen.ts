import { COMMAND_LINE } from "../accounts/actor.ts";
import { reopenedSchema } from "../api/schemas/signoff.ts";
import { Batch } from "../folder/batch/batch.ts";
import { startNextRound, type Reopened } from "../folder/creating/next-round.ts";
import { writeVerdict } from "../folder/results/save-verdict.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { printResult } from "./output.ts";
import { isAddress, Server } from "./server.ts";

async function reopenFolder(dir: string, reason: string | undefined): Promise<Reopened> {
  const batch = await Batch.open(workFolderOf(dir));
  return batch.write(async (writer) => {
    const reopened = await startNextRound(batch, writer, { by: COMMAND_LINE, reason });
    await writeVerdict(batch);
    return reopened;
  });
}

export async function reopen(place: string, { token, reason }: { token?: string; reason?: string }): Promise<void> {
  const remote = isAddress(place) && Server.ofBatch(place, token);
  const { round, joined } = await (remote
    ? remote.server.post(reopenedSchema, `/batches/${remote.id}/reopen`, { reason })
    : reopenFolder(place, reason));
  printResult({ round, joined });
}
