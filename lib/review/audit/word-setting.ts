import type { Goal } from "../../contract/goal.ts";
import type { Setup } from "../../contract/setup.ts";
import type { StudyGoal } from "../../contract/study.ts";
import { count } from "../../contract/wording/count.ts";
import { listOf, say, type Phrase } from "./phrase.ts";

const RULES: Record<Setup["rule"], string> = {
  one: "one vote",
  agreement: "two votes that agree",
  "agreement-on-goal": "two votes that agree where the goal hangs on it",
};

const NAMES: Record<string, string> = {
  spotChecks: "the share of spot checks",
  lease: "the time to answer",
  repairs: "the number of repairs",
  "auto-accept": "automatic acceptance",
};

export function wordGoal(goal: Goal): string {
  return goal.kind === "top" ? `the top ${goal.k}` : goal.kind === "winner" ? "the winner" : "the whole order";
}

function wordValue(name: string, value: unknown, people: ReadonlyMap<string, string>): Phrase | string {
  if (name === "goal") return wordGoal(value as Goal);
  if (name === "rule") return RULES[value as Setup["rule"]];
  if (name === "lease") return count(Number(value), "second");
  if (name === "spotChecks") return `${Number((100 * Number(value)).toFixed(1))}%`;
  if (!Array.isArray(value)) return String(value);
  const named = value.map((id: string) => ({ person: { id, name: people.get(id) ?? "somebody" } }));
  return named.length > 0 ? listOf(named) : "nobody";
}

/** `people` has the names of all who were ever on the team, by id. */
export function wordSetting(
  { scope, name, value }: { scope: string; name: string; value: unknown },
  people: ReadonlyMap<string, string>,
): Phrase {
  const setting = NAMES[name] ?? `the ${name}`;
  const folder =
    scope === "folder:" ? "all batches" : scope.startsWith("folder:") && `the folder ${scope.slice("folder:".length)}`;
  const place = folder || (scope ? "the batch" : "all batches");
  if (name === "study") {
    const goal = value as StudyGoal | undefined;
    return goal
      ? say`asked which ${goal.by} is best for ${place}, with a budget of ${count(goal.budget, "answer")}`
      : say`ended the goal “which source is best” for ${place}`;
  }
  if (value === undefined) return say`set ${setting} for ${place} back to the default`;
  if (typeof value === "boolean") return say`switched ${setting} ${value ? "on" : "off"} for ${place}`;
  return say`set ${setting} for ${place} to ${wordValue(name, value, people)}`;
}
