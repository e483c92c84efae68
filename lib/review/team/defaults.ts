import type { Actor } from "../../accounts/actor.ts";
import { unknownPerson } from "../../accounts/people.ts";
import type { Setup } from "../../contract/setup.ts";
import type { Context } from "../context.ts";
import { SPOT_CHECKS } from "../dealing/spot-checks.ts";
import { folderOfScope } from "../folder-scopes.ts";
import { GOAL, ownGoal } from "../goal/goal.ts";
import { setDefaultGoal, setGoal } from "../goal/set-goal.ts";
import { REVIEWERS } from "../listing/visible-batches.ts";
import type { ServedBatch } from "../served-batch.ts";
import type { Scope, Setting } from "../settings.ts";
import { LEASE } from "../tasks/lease.ts";
import { RULE } from "../tasks/rule.ts";
import { changeRule } from "../voting/change-rule.ts";

/** With null, a part is inherited again. */
type SetupChange = { [Part in keyof Setup]?: Setup[Part] | null };

/** What is set at one place, and what holds there otherwise. */
interface SetupView {
  own: Partial<Setup>;
  inherited: Setup;
}

interface Defaults {
  server: SetupView;
  folders: (SetupView & { folder: string })[];
  /** The folders that hold batches. */
  parents: string[];
}

const SETTINGS: Setting<unknown>[] = [REVIEWERS, GOAL, SPOT_CHECKS, RULE, LEASE];

function parentOf(name: string): string {
  return name.split("/").slice(0, -1).join("/");
}

/** `view` takes a scope as it is stored, and a real path that inherits from the folders above it. */
async function loadSetups(
  context: Context,
): Promise<{ scopes: Set<string>; view: (scope: string, from: string) => SetupView }> {
  const loaded = await Promise.all(
    SETTINGS.map(async (setting) => ({ ...setting, ...(await context.settings.load(setting)) })),
  );
  return {
    scopes: new Set(loaded.flatMap(({ values }) => [...values.keys()])),
    view: (scope, from) => ({
      own: Object.fromEntries(
        loaded.flatMap(({ name, values }) => (values.has(scope) ? [[name, values.get(scope)]] : [])),
      ),
      inherited: Object.fromEntries(
        loaded.map(({ name, initial, of }) => [name, scope ? of({ id: "", workDir: from }) : initial]),
      ) as Setup,
    }),
  };
}

export async function viewDefaults(context: Context): Promise<Defaults> {
  const { scopes, view } = await loadSetups(context);
  const named = [...scopes].sort().flatMap((scope) => {
    const path = folderOfScope(scope);
    const folder = path && context.settings.folders.nameOf(path);
    return folder ? [{ folder, ...view(scope, path) }] : [];
  });
  // Folders of one name under several served directories share a row, unless they were set up apart.
  const folders = [...new Map(named.map((row) => [JSON.stringify([row.folder, row.own]), row])).values()];
  const parents = new Set<string>();
  for (const { name } of await context.batches.list()) {
    for (let parent = parentOf(name); parent; parent = parentOf(parent)) parents.add(parent);
  }
  return {
    server: view("", ""),
    folders: folders.sort((x, y) => (x.folder < y.folder ? -1 : 1)),
    parents: [...parents].sort(),
  };
}

export async function viewSetup(context: Context, batch: ServedBatch): Promise<SetupView> {
  const { own, inherited } = (await loadSetups(context)).view(`batch:${batch.id}`, batch.workDir);
  const goal = ownGoal(batch);
  return { own: { ...own, ...(goal && { goal }) }, inherited };
}

export async function changeSetup(
  context: Context,
  actor: Actor,
  scope: Scope,
  { reviewers, goal, spotChecks, rule, lease }: SetupChange,
): Promise<void> {
  if (Array.isArray(reviewers)) {
    const known = new Set((await context.db.user.findMany({ select: { id: true } })).map(({ id }) => id));
    const unknown = reviewers.find((id) => !known.has(id));
    if (unknown !== undefined) throw unknownPerson(unknown);
  }
  if (goal !== undefined) await setDefaultGoal(context, actor, scope, goal ?? undefined);
  if (spotChecks !== undefined) await context.settings.write(actor, SPOT_CHECKS, scope, spotChecks ?? undefined);
  if (lease !== undefined) await context.settings.write(actor, LEASE, scope, lease ?? undefined);
  if (rule !== undefined) await changeRule(context, actor, scope, rule ?? undefined);
  if (reviewers !== undefined) await context.settings.write(actor, REVIEWERS, scope, reviewers ?? undefined);
}

/** A batch's own goal is kept in its folder, and the rest in the database. */
export async function changeBatchSetup(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  { goal, ...rest }: SetupChange,
): Promise<void> {
  if (goal !== undefined) await setGoal(context, actor, batch, goal);
  await changeSetup(context, actor, `batch:${batch.id}`, rest);
}
