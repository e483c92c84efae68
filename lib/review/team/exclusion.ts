import type { Actor } from "../../accounts/actor.ts";
import { unknownPerson } from "../../accounts/people.ts";
import { markDirty } from "../../db/tables/dirty-questions.ts";
import { moveTasksOf } from "../../db/tables/tasks.ts";
import { setUserExcluded } from "../../db/tables/users.ts";
import type { Context } from "../context.ts";
import { deriveAgain } from "../rulings/derive-again.ts";
import { FINDINGS } from "../rulings/excluded-findings.ts";

interface Exclusion {
  name: string;
  excluded: boolean;
  /** How many votes were set aside or brought back. */
  votes: number;
  /** How many batches keep their rulings for now, being signed off or not writable. */
  waiting: number;
}

/** Stops all of someone's votes and findings from counting, or brings them back, and makes the rulings follow. */
export async function setExcluded(
  context: Context,
  actor: Actor,
  reviewerId: string,
  excluded: boolean,
): Promise<Exclusion> {
  const { db } = context;
  const person = await db.user.findUnique({ where: { id: reviewerId }, select: { id: true, name: true } });
  if (!person) throw unknownPerson(reviewerId);
  const visited = (await db.task.groupBy({ by: ["batchId"], where: { reviewerId } })).map(({ batchId }) => batchId);
  const moved = await context.changes.commit(async (sql, changes) => {
    await setUserExcluded(sql, reviewerId, excluded);
    if (excluded) await moveTasksOf(sql, "drop", reviewerId);
    const tasks = await moveTasksOf(sql, excluded ? "exclude" : "include", reviewerId);
    await markDirty(sql, [...tasks, ...visited.map((batchId) => ({ batchId, question: FINDINGS }))]);
    const type = excluded ? "person.excluded" : "person.included";
    changes.push({ actor, batchId: null, events: [{ type, person, votes: tasks.length }] });
    return tasks;
  });
  const voted = new Set(moved.map(({ batchId }) => batchId));
  const waiting = (await deriveAgain(context, [...voted, ...visited])).filter((id) => voted.has(id));
  return { name: person.name, excluded, votes: moved.length, waiting: waiting.length };
}
