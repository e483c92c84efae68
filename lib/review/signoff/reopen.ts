import { SERVER, type Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { isNextRoundDue, startNextRound, type Reopened } from "../../folder/creating/next-round.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import type { Context } from "../context.ts";
import { followDefaultGoal } from "../goal/set-goal.ts";
import { applyDirty, markAllDirty } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";

/** Settings that changed during the sign-off, and votes that crossed it, apply from here on. */
async function catchUp(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  await followDefaultGoal(context, batch, writer);
  await applyDirty(context, batch, writer);
  await writeVerdict(batch);
}

function openRound(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  open: (writer: Writer) => Promise<Reopened | null>,
): Promise<Reopened | null> {
  return batch.commit(actor, async (writer) => {
    // First, so that a crash just after the reopening leaves the marks.
    if (batch.journal.signoff) await markAllDirty(context, batch.id);
    const reopened = await open(writer);
    if (reopened) await catchUp(context, batch, writer);
    return reopened;
  });
}

/** Starts the next round: the batch takes votes again, and the folder's new images join it. */
export async function reopen(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  reason?: string,
): Promise<Reopened & { ok: true }> {
  const reopened = await openRound(context, actor, batch, (writer) => {
    const { result = "sent back" } = batch.journal.signoff ?? {};
    if (actor.pipeline && result !== "sent back") {
      throw new TiebreakError("forbidden", "leads-only", `only a lead may reopen a batch that was ${result}`);
    }
    return startNextRound(batch, writer, { by: actor.name, reason });
  });
  return { ok: true, ...reopened! };
}

/** Opens the next round of a batch that was sent back, if it has a new candidate. */
export async function openRoundIfDue(context: Context, batch: ServedBatch): Promise<void> {
  if (!(await isNextRoundDue(batch))) return;
  // Asked again under the lock, since another server may have seen the same image.
  await openRound(context, SERVER, batch, async (writer) =>
    (await isNextRoundDue(batch)) ? startNextRound(batch, writer, { by: SERVER.name, automatic: true }) : null,
  );
}

/** For a batch that a command has reopened in its folder, where no database is at hand. */
export async function followReopening(context: Context, batch: ServedBatch): Promise<void> {
  await markAllDirty(context, batch.id);
  await batch.write((writer) => catchUp(context, batch, writer));
}
