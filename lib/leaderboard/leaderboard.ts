import { groupBy } from "../agreement/group-by.ts";
import { TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { SOURCE_TAG } from "../contract/source-tag.ts";
import { inNameOrder } from "../contract/wording/name-order.ts";
import { filteredTags, select, valueOf, type Grouping } from "./selection.ts";
import { standingsOfSources, type Standings } from "./standings.ts";
import { tagChoices, type TagChoice } from "./tag-choices.ts";
import type { StudyBatch } from "./tally.ts";
import { headlineOf } from "./wording.ts";

/** The sources on the prompts that have one value of a tag. */
export type LeaderboardGroup = { value: string } & Pick<Standings, "rows" | "basis" | "leader" | "prompts">;

export interface Leaderboard extends Standings {
  /** The tag whose values the rows are. */
  by: string;
  headline: string;
  /** Where the tag asked for is one of whole prompts, such as `category`: the sources again for each of its values. */
  groups: { tag: string; values: LeaderboardGroup[] } | null;
}

function choiceOf(choices: readonly TagChoice[], tag: string): TagChoice {
  const choice = choices.find((known) => known.tag === tag);
  if (choice) return choice;
  const known = choices.slice(0, 30).map((other) => other.tag);
  const message = `no image or batch here has the tag ${JSON.stringify(tag)}; there are ${known.join(", ")}`;
  throw new TiebreakError("invalid", "unknown-tag", message);
}

/** The images of one prompt never differ in a tag of whole prompts, so it is still their sources that are compared. */
export function comparedTag(batches: readonly StudyBatch[], { by = SOURCE_TAG, where = [] }: Grouping): string {
  if (batches.length === 0 || (by === SOURCE_TAG && where.length === 0)) return by;
  const choices = tagChoices(batches);
  for (const tag of filteredTags(where)) choiceOf(choices, tag);
  return choiceOf(choices, by).of === "image" ? by : SOURCE_TAG;
}

function groupsOf(batches: readonly StudyBatch[], tag: string, where: Grouping["where"]): LeaderboardGroup[] {
  const valueIn = (batch: StudyBatch): string =>
    batch.images.map((_, image) => valueOf(batch, image, tag)).find((value) => value !== undefined) ?? "";
  const groups = [...groupBy(batches, valueIn)].filter(([value]) => value !== "");
  if (groups.length > LIMITS.sourcesPerLeaderboard) {
    const message = `${JSON.stringify(tag)} has ${groups.length} values here, and a leaderboard has at most ${LIMITS.sourcesPerLeaderboard} groups; filter by one instead`;
    throw new TiebreakError("too-large", "too-many-groups", message);
  }
  return groups
    .sort(([x], [y]) => inNameOrder(x, y))
    .map(([value, some]) => {
      const { rows, basis, leader, prompts } = standingsOfSources(select(some, { where }));
      return { value, rows, basis, leader, prompts };
    });
}

/** Which source is best across the prompts of a study, by the judge and by people. */
export function leaderboard(batches: readonly StudyBatch[], grouping: Grouping = {}): Leaderboard {
  const { by: asked = SOURCE_TAG, where } = grouping;
  const by = comparedTag(batches, grouping);
  const selection = select(batches, { by, where });
  const standings = standingsOfSources(selection);
  const selected = selection.batches.map(({ batch }) => batch);
  const groups = by === asked ? null : { tag: asked, values: groupsOf(selected, asked, where) };
  return { headline: headlineOf(standings), by, ...standings, groups };
}
