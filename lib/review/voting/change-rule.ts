import type { Actor } from "../../accounts/actor.ts";
import type { Sql } from "../../db/sql.ts";
import { markDirty, type DirtyMark } from "../../db/tables/dirty-questions.ts";
import { answeredTasks, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import { deriveAgain } from "../rulings/derive-again.ts";
import type { Scope } from "../settings.ts";
import { RULE, tally, type Rule } from "../tasks/rule.ts";
import { byQuestion } from "../tasks/task.ts";

/** The questions that other votes decide under the new rule. */
async function decidedOtherwise(sql: Sql, batchId: string, before: Rule, after: Rule): Promise<DirtyMark[]> {
  const deciders = (own: Task[], rule: Rule): string =>
    tally(own, rule)
      .deciding.map(({ id }) => id)
      .join();
  return [...byQuestion(await answeredTasks(sql, batchId))]
    .filter(([, own]) => deciders(own, before) !== deciders(own, after))
    .map(([question]) => ({ batchId, question }));
}

/** Sets a scope's rule, and makes the rulings follow. A batch that is signed off follows when it is reopened. */
export async function changeRule(context: Context, actor: Actor, scope: Scope, rule: Rule | undefined): Promise<void> {
  const unsigned = (await context.batches.list()).filter(({ signoff }) => !signoff);
  const affected: string[] = [];
  // In one transaction, so that nobody meets the new rule before the marks that go with it.
  await context.settings.write(actor, RULE, scope, rule, async (sql, before, after) => {
    for (const batch of unsigned.filter((listing) => before.of(listing) !== after.of(listing))) {
      const marks = await decidedOtherwise(sql, batch.id, before.of(batch), after.of(batch));
      await markDirty(sql, marks);
      if (marks.length > 0) affected.push(batch.id);
    }
  });
  await deriveAgain(context, affected);
}
