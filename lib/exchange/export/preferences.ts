import { groupBy } from "../../agreement/group-by.ts";
import { modelOf } from "../../agreement/judge-looks.ts";
import type { ImageRef, Side } from "../../contract/rows.ts";
import { imageTags, type Tagged } from "../../folder/tags/image-tags.ts";
import type { Pair } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import { named } from "./decisions.ts";
import type { Member } from "./member.ts";
import { studyPicks, type StudyPick } from "./study-picks.ts";

/** Stands for whoever left no name. */
const UNNAMED = "unknown";

export interface ExportFilter {
  /** Leave out the pairs that only the judge decided. */
  peopleOnly?: boolean;
}

/** A pair with a winner. */
interface Preference extends Record<Side, ImageRef & Tagged> {
  pair: string;
  winner: Side;
  decidedBy: "human" | "judge";
  by: string[];
}

/** Never empty, since a loader that meets only empty lists at first cannot tell the column's type. */
function decidersOf({ ruling, looks, outcome }: Pair, model: string | null): string[] {
  const names = ruling
    ? (ruling.review.voters ?? [authorOf(ruling)])
    : [...new Set(looks.flatMap(({ winner, judge }) => (winner === outcome ? [judge ?? model ?? UNNAMED] : [])))];
  return names.length > 0 ? names : [UNNAMED];
}

/** What decides a pair. The winner is null where it prefers neither image. */
type Decided = Pick<Preference, "pair" | "decidedBy" | "by"> & Record<Side, ImageRef> & { winner: Side | null };

/** The side that more than half of a pair's answers chose. */
function byAnswers(picks: readonly StudyPick[]): Decided {
  const { pair, a, b } = picks[0]!;
  const won = (["a", "b"] as const)
    .map((side) => picks.filter(({ winner }) => winner === side))
    .find(({ length }) => length * 2 > picks.length);
  return {
    pair,
    a,
    b,
    winner: won?.[0]?.winner ?? null,
    decidedBy: "human",
    by: [...new Set(won?.map(({ by }) => by))],
  };
}

/** A ruling stands above a study's answers, and those above the judge. */
function decidedPairs(member: Member): Decided[] {
  const { snapshot } = member;
  const model = modelOf(snapshot.stored);
  const decided = new Map<string, Decided>();
  for (const played of snapshot.ranked.played) {
    const { pair, a, b, outcome, ruling } = played;
    const winner = outcome === "a" || outcome === "b" ? outcome : null;
    decided.set(pair, { pair, a, b, winner, decidedBy: ruling ? "human" : "judge", by: decidersOf(played, model) });
  }
  for (const [pair, picks] of groupBy(studyPicks(member), ({ pair }) => pair)) {
    if (decided.get(pair)?.decidedBy !== "human") decided.set(pair, byAnswers(picks));
  }
  return [...decided.values()];
}

/** Ties and abstained pairs prefer nothing, and are left out. */
export async function preferencesOf(member: Member, { peopleOnly }: ExportFilter): Promise<Preference[]> {
  const { snapshot } = member;
  const pairs = decidedPairs(member).filter(({ decidedBy }) => decidedBy === "human" || !peopleOnly);
  const images = new Map(pairs.flatMap(({ a, b }) => [a, b]).map((image) => [image.sha256, image]));
  const tagged = await imageTags(snapshot, images.values());
  const described = (image: ImageRef): ImageRef & Tagged => ({
    ...named(snapshot, image),
    ...tagged.get(image.sha256)!,
  });
  return pairs.flatMap(({ a, b, winner, ...rest }) =>
    winner ? { ...rest, a: described(a), b: described(b), winner } : [],
  );
}
