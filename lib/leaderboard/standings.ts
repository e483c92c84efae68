import { inNameOrder } from "../contract/wording/name-order.ts";
import { drawnEvidence, importedEvidence, judgeEvidence } from "./evidence.ts";
import { figuresOf, rounded, type Figure } from "./figures.ts";
import { narrowerOf, type Narrower } from "./narrower.ts";
import { NO_SOURCE, type Selection } from "./selection.ts";
import { ApartTest } from "./statistics/apart.ts";
import { sum, type Evidence } from "./statistics/meetings.ts";

/** What the order rests on: answers that the study drew, imported votes, or the judge alone. */
export type Basis = "drawn" | "imported" | "judge";

export interface LeaderboardRow {
  source: string;
  /** One more than the number of sources that are shown to be ahead of it. */
  rank: number;
  judge: Figure | null;
  people: (Figure & { basis: Exclude<Basis, "judge"> }) | null;
  /** The sources that the test has not set apart from it. */
  levelWith: string[];
  /** How many of the prompts have no image of it. */
  missing: number;
}

export interface HeadToHead {
  /** The one that comes first in `rows`, and whose shares these are. */
  source: string;
  rival: string;
  judge: { share: number; comparisons: number } | null;
  /** As the votes or answers were given, with no correction. */
  people: HeadToHead["judge"];
}

export interface Standings {
  /** Best first. */
  rows: LeaderboardRow[];
  basis: Basis | null;
  /** The source that is apart from every other, if there is one. */
  leader: string | null;
  prompts: number;
  /** How many of the judge's comparisons, imported votes and drawn answers there are between different sources. */
  counts: Record<Basis, number>;
  /** Of drawn answers: the pairs and prompts that they stand for, and how far the judge's figure was used. */
  sample: { pairs: number; prompts: number; judgeWeight: number } | null;
  narrower: Narrower | null;
  headToHead: HeadToHead[];
}

const gamesIn = ({ games }: Evidence): number => Math.round(sum(games.map(sum)) / 2);

function meetingOf({ games, wins }: Evidence, source: number, rival: number): HeadToHead["judge"] {
  const played = games[source]![rival]!;
  return played > 0 ? { share: rounded(wins[source]![rival]! / played), comparisons: Math.ceil(played - 1e-9) } : null;
}

function promptsWith({ sources, batches }: Selection): number[] {
  const counts = sources.map(() => 0);
  for (const { sourceOf } of batches)
    for (const source of new Set(sourceOf)) if (source !== NO_SOURCE) counts[source]!++;
  return counts;
}

/** Whether drawn answers give the standings a `leader`. Every deal asks, so they are worked out only if they may. */
export function drawnLeader(selection: Selection): { answers: number; isApart: boolean } {
  const drawn = drawnEvidence(selection);
  if (!drawn) return { answers: 0, isApart: false };
  const [test, sources] = [new ApartTest(drawn.evidence), [...selection.sources.keys()]];
  const isAheadOfAll = (source: number): boolean =>
    sources.every((other) => other === source || test.isAhead(source, other));
  return {
    answers: drawn.answers,
    isApart: sources.some(isAheadOfAll) && standingsOfSources(selection).leader !== null,
  };
}

export function standingsOfSources(selection: Selection): Standings {
  const { sources, batches } = selection;
  const [judge, imported, drawn] = [judgeEvidence(selection), importedEvidence(selection), drawnEvidence(selection)];
  const people = drawn?.evidence ?? imported;
  const peoplesBasis = drawn ? "drawn" : "imported";
  const [byJudge, byPeople] = [figuresOf(judge), figuresOf(people)];

  const ratingOf = (source: number): number => (byPeople[source] ?? byJudge[source])?.rating ?? -Number.MAX_VALUE;
  const order = [...sources.keys()].sort((x, y) => ratingOf(y) - ratingOf(x) || inNameOrder(sources[x]!, sources[y]!));
  const test = new ApartTest(people.isEmpty ? judge : people);
  const ahead = order.map((source, place) => order.map((other, below) => place < below && test.isAhead(source, other)));
  const present = promptsWith(selection);
  const rows = order.map((source, place): LeaderboardRow => {
    const level = order.filter((_, other) => other !== place && !ahead[place]![other] && !ahead[other]![place]);
    return {
      source: sources[source]!,
      rank: 1 + ahead.filter((beats) => beats[place]).length,
      judge: byJudge[source]!,
      people: byPeople[source] ? { ...byPeople[source], basis: peoplesBasis } : null,
      levelWith: level.map((other) => sources[other]!),
      missing: batches.length - present[source]!,
    };
  });

  const headToHead = order.flatMap((source, place) =>
    order.slice(place + 1).flatMap((rival) => {
      const met = { judge: meetingOf(judge, source, rival), people: meetingOf(people, source, rival) };
      return met.judge || met.people ? { source: sources[source]!, rival: sources[rival]!, ...met } : [];
    }),
  );
  return {
    rows,
    basis: people.isEmpty ? (judge.isEmpty ? null : "judge") : peoplesBasis,
    leader: rows.length > 1 && rows[0]!.levelWith.length === 0 ? rows[0]!.source : null,
    prompts: batches.length,
    counts: { judge: gamesIn(judge), imported: gamesIn(imported), drawn: drawn?.answers ?? 0 },
    sample: drawn && { pairs: drawn.pairs, prompts: drawn.prompts, judgeWeight: rounded(drawn.weight, 2) },
    narrower: drawn && narrowerOf(drawn, byPeople),
    headToHead,
  };
}
