import { peoplesAnswer } from "../../agreement/peoples-answer.ts";
import { rowsOf } from "../../agreement/place-looks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import type { Judge } from "../judge.ts";
import type { Run } from "../run.ts";
import { looksOf, viewingOf, type Viewing } from "./agenda.ts";
import { judgeBriefingOf } from "./briefing.ts";
import { lookAt, type LookKeeper } from "./looks.ts";

/** With another prompt, the same name is another judge here. */
function seenBy(batch: Batch, pair: Pair, { name, promptVersion }: Judge): Row[] {
  return looksOf(batch, pair, name).filter((look) => look.prompt_version === promptVersion);
}

/** The looks that a judge lacks at the pairs where people named a winner, and whose images are still there. */
export async function dueAReplay(batch: Batch, judge: Judge): Promise<Viewing[]> {
  const { found } = await batch.images.recent();
  return [...batch.ledger.reviewed]
    .filter((pair) => peoplesAnswer(pair)?.winner && found.has(pair.a.sha256) && found.has(pair.b.sha256))
    .map((pair) => viewingOf(pair, seenBy(batch, pair, judge)))
    .filter(({ orders }) => orders.length > 0);
}

/** The looks go to other-looks.jsonl, which no ranking and no sign-off reads. It says whether all were made. */
export async function replay(run: Run, batch: Batch, viewings: readonly Viewing[]): Promise<boolean> {
  batch.assertWritable();
  const keeper: LookKeeper = {
    batch,
    isOpen: () => true,
    keep: async ({ pair: id }, look) => {
      if (!look) return;
      await batch.write(async (writer) => {
        const pair = batch.ledger.pairs.get(id);
        const isNew = pair && !seenBy(batch, pair, run.judge).some(({ order }) => order === look.order);
        if (isNew) await writer.appendOtherLooks(rowsOf(pair, [look]));
      });
    },
  };
  // What a lead asked for later was not known when the earlier rounds were ruled.
  return lookAt(run, keeper, { ...(await judgeBriefingOf(batch)), request: "" }, viewings);
}
