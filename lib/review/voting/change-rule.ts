import type { TaskRecord, Transaction } from "../../db/database.ts";
import type { Context } from "../context.ts";
import { byQuestion } from "../dealing/task.ts";
import { loadSetting, storeSetting, type Scope } from "../settings.ts";
import { deriveAgain } from "./derive-again.ts";
import { RULE, tally, type Rule } from "./rule.ts";

/** Only these are derived again, which leaves alone a ruling that a lead withdrew from the others. */
async function decidedOtherwise(tx: Transaction, batchId: string, before: Rule, after: Rule): Promise<string[]> {
  const tasks = byQuestion(await tx.task.findMany({ where: { batchId, state: "answered" } }));
  const deciders = (own: TaskRecord[], rule: Rule): string =>
    tally(own, rule)
      .deciding.map(({ id }) => id)
      .join();
  return [...tasks].filter(([, own]) => deciders(own, before) !== deciders(own, after)).map(([key]) => key);
}

/** Sets a scope's rule, and makes the rulings follow. No vote is touched, and signed-off batches keep their rulings. */
export async function changeRule(context: Context, scope: Scope, rule: Rule | undefined): Promise<void> {
  const { db, batches } = context;
  const unsigned = (await batches.list()).filter(({ signoff }) => !signoff);
  // In one transaction, so that nobody meets the new rule before the marks that go with it.
  const affected = await db.$transaction(async (tx) => {
    const before = await loadSetting({ db: tx }, RULE);
    await storeSetting(tx, RULE, scope, rule);
    const after = await loadSetting({ db: tx }, RULE);
    const marked: string[] = [];
    for (const batch of unsigned.filter((listing) => before.of(listing) !== after.of(listing))) {
      const keys = await decidedOtherwise(tx, batch.id, before.of(batch), after.of(batch));
      if (keys.length === 0) continue;
      await tx.dirtyQuestion.createMany({ data: keys.map((question) => ({ batchId: batch.id, question })) });
      marked.push(batch.id);
    }
    return marked;
  });
  await batches.settingChanged(scope);
  await deriveAgain(context, affected);
}
