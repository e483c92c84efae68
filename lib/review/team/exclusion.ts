import { unknownPerson } from "../../accounts/people.ts";
import type { Context } from "../context.ts";
import { deriveAgain } from "../voting/derive-again.ts";

export interface Exclusion {
  name: string;
  excluded: boolean;
  /** How many votes were set aside or brought back. */
  votes: number;
  /** How many batches keep their rulings for now, being signed off or not writable. */
  waiting: number;
}

/** Stops all of someone's votes from counting, or brings them back, and makes the rulings follow. */
export async function setExcluded(context: Context, reviewerId: string, excluded: boolean): Promise<Exclusion> {
  const { db } = context;
  const person = await db.user.findUnique({ where: { id: reviewerId } });
  if (!person) throw unknownPerson(reviewerId);
  const [from, to] = excluded ? ["answered", "excluded"] : ["excluded", "answered"];
  const marks = await db.$transaction(async (tx) => {
    await tx.user.update({ where: { id: reviewerId }, data: { excluded } });
    if (excluded)
      await tx.task.updateMany({ where: { reviewerId, state: "open" }, data: { state: "dropped", slot: null } });
    const moved = await tx.task.updateManyAndReturn({
      where: { reviewerId, state: from },
      data: { state: to, slot: null },
      select: { batchId: true, question: true, votedAt: true },
    });
    // A void order for a cycle still stands on the pairs that the lead did not rule.
    if (excluded) moved.push(...(await tx.task.findMany({ where: { reviewerId, state: "void" } })));
    // In the order cast, since of two orders for overlapping cycles the later stands.
    moved.sort((x, y) => Number(x.votedAt) - Number(y.votedAt));
    const data = moved.map(({ batchId, question }) => ({ batchId, question }));
    await tx.dirtyQuestion.createMany({ data });
    return data;
  });
  const waiting = await deriveAgain(
    context,
    marks.map(({ batchId }) => batchId),
  );
  return { name: person.name, excluded, votes: marks.length, waiting: waiting.length };
}
