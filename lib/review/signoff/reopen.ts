import type { Actor } from "../../accounts/actor.ts";
import { sha256 } from "../../contract/digest.ts";
import { TiebreakError } from "../../contract/error.ts";
import { textIn } from "../../contract/verdict.ts";
import { madeSinceSignoff } from "../../folder/batch/newcomers.ts";
import { completeJudgement } from "../../folder/records/judgement-file.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import type { Context } from "../context.ts";
import { followDefaultGoal } from "../goal/set-goal.ts";
import { applyDirty, markAllDirty } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";

export interface Reopened {
  ok: true;
  round: number;
  /** The files that joined the batch. */
  joined: string[];
}

/** Starts the next round: the batch takes votes again, and new or replaced images join it. */
export function reopen(context: Context, actor: Actor, batch: ServedBatch, reason?: string): Promise<Reopened> {
  return batch.commit(actor, async (writer) => {
    if (!batch.journal.signoff) throw new TiebreakError("conflict", "not-signed-off", "this batch is not signed off");
    await batch.images.survey();
    const snapshot = await batch.snapshot();
    const joining = await madeSinceSignoff(batch);
    const [by, round] = [actor.name, batch.journal.round + 1];
    const brief = sha256(textIn(snapshot.stored.brief));
    await markAllDirty(context, batch.id);
    await writer.appendJournal([
      { type: "reopen", by, round, subject: snapshot.subject, brief, reason: reason || undefined },
      ...joining.map((image) => ({ type: "image-joined" as const, by, ...image })),
    ]);
    await completeJudgement(batch);
    // Settings that changed during the sign-off apply from here on.
    await followDefaultGoal(context, batch, writer);
    await applyDirty(context, batch, writer);
    await writeVerdict(batch);
    return { ok: true, round, joined: joining.map(({ file }) => file) };
  });
}
