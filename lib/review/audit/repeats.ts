import { sha256 } from "../../contract/digest.ts";
import type { Sql } from "../../db/sql.ts";
import { hasReleasedEntries } from "../../db/tables/audit-entries.ts";
import { entriesAbout } from "../../db/tables/audit-subjects.ts";
import { settingEverywhere } from "../../db/tables/settings.ts";
import type { Act } from "../acts.ts";

/** How something that can be set stands. `of` and `is` become subjects of the entry that left it so. */
interface State {
  of: string;
  is: string;
  isInitial: boolean;
}

/** Null unless the act is one that is published even when it is a repeat. */
export async function stateAfter(sql: Sql, act: Act): Promise<State | null> {
  if (act.type === "person.excluded" || act.type === "person.included") {
    const { type, person } = act;
    return { of: `exclusion ${person.id}`, is: `${type} ${person.id}`, isInitial: type === "person.included" };
  }
  if (act.type !== "setting.changed") return null;
  const values = (await settingEverywhere(sql, act.name)).map(({ scope, value }) => `${scope} ${value}`).sort();
  return { of: `setting ${act.name}`, is: `${act.name} ${sha256(values.join("\n"))}`, isInitial: values.length === 0 };
}

export async function wasSoAlready(sql: Sql, { of, is, isInitial }: State): Promise<boolean> {
  const [last] = await entriesAbout(sql, of, {}, 1);
  if (last === undefined) return isInitial && !(await hasReleasedEntries(sql));
  return last === (await entriesAbout(sql, is, {}, 1))[0];
}
