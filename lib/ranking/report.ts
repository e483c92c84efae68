import type { ImageRef, MatchRow, PairRow } from "../contract/rows.ts";
import { Ledger } from "./ledger.ts";
import { nextPairs } from "./next-pairs.ts";
import { standingsOf, type Standings } from "./standings.ts";
import { caveatOf, gameCount } from "./summary.ts";
import { tournamentOf, type Tournament } from "./tournament.ts";

export interface RankRow {
  rank: number;
  file: string;
  sha256: string;
  strength: number;
  wins: number;
  losses: number;
  ties: number;
  close_to_next: boolean | null;
}

/** What `tiebreak rank` prints. */
export interface RankReport {
  ranking: RankRow[];
  games: number;
  abstained: { pair: string; files: [string, string]; reason: string }[];
  cycles: { files: string[]; ranks: number[] }[];
  cycle_count: number;
  top_in_cycle: boolean;
  note: string;
  /** Only where the ranking comes from a verdict alone: what that leaves unknown. */
  caveat?: string;
  next_pairs?: [string, string][];
}

export interface ReportOptions {
  /** How many next pairs to suggest. */
  next?: number;
  /** The name to print for an image; by default the one in pairs.jsonl. */
  fileOf?: (image: ImageRef) => string;
}

/** A tournament with the standings that follow from it. */
export interface Ranked extends Tournament {
  standings: Standings;
}

const NOTE =
  "close_to_next means that the order of a row and the next is not established. Abstained pairs count half a win each until a person rules on them.";

export function rankTournament(tournament: Tournament): Ranked {
  const hashes = tournament.images.map((image) => image.sha256);
  return { ...tournament, standings: standingsOf(tournament.games, hashes) };
}

export function reportOf({ images, games, abstained, standings }: Ranked, options: ReportOptions = {}): RankReport {
  const { next, fileOf = (image) => image.file } = options;
  const files = new Map(images.map((image) => [image, fileOf(image)]));
  const fileAt = (image: number): string => files.get(images[image]!)!;
  return {
    ranking: Array.from(standings.order, (image, row) => ({
      rank: row + 1,
      file: fileAt(image),
      sha256: images[image]!.sha256,
      strength: Number(standings.strengths[image]!.toFixed(3)),
      wins: standings.wins[image]!,
      losses: standings.losses[image]!,
      ties: standings.ties[image]!,
      close_to_next: row === images.length - 1 ? null : standings.close[row] === 1,
    })),
    games: games.totals ? gameCount(games.totals.summary) : games.score.length,
    abstained: abstained.map(({ pair, a, b, reason }) => ({ pair, files: [files.get(a)!, files.get(b)!], reason })),
    cycles: standings.cycles.map((cycle) => ({
      files: cycle.map(fileAt),
      ranks: cycle.map((image) => standings.place[image]! + 1).sort((x, y) => x - y),
    })),
    cycle_count: standings.cycleCount,
    top_in_cycle: standings.topInCycle,
    note: NOTE,
    ...(games.totals && { caveat: caveatOf(games.totals.summary) }),
    ...(next ? { next_pairs: nextPairs(games, standings, next).map(([x, y]) => [fileAt(x), fileAt(y)]) } : {}),
  };
}

/** From the rows of pairs.jsonl and matches.jsonl to the ranking, with people's rulings above the judge's looks. */
export function rank(pairs: Iterable<PairRow>, matches: Iterable<MatchRow>, options: ReportOptions = {}): RankReport {
  return reportOf(rankTournament(tournamentOf(Ledger.of(pairs, matches))), options);
}
