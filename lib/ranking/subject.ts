import { sha256 } from "../contract/digest.ts";
import { isObject } from "../contract/verdict.ts";
import type { Tournament } from "./tournament.ts";

/** Version 2 adds the references. A sign-off is always checked in the version that it was made in. */
export const SUBJECT_VERSION = 2;

/** What a sign-off is about. No file name is part of it. */
export interface SubjectParts {
  brief: string;
  /** The hashes of the batch's images that are found in its folder. */
  images: readonly string[];
  tournament: Pick<Tournament, "images" | "games">;
  fit: unknown;
  fixes: unknown;
  findings: unknown;
  retired: readonly string[];
  /** By hash. */
  references: readonly string[];
}

/** JSON with sorted keys and no spaces. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`)
    .join(",")}}`;
}

/** Each game as one number, `(i * players + j) * 3 + 2 * score of i`, for i < j in the sorted list of hashes. */
function canonicalGames({ images, games }: SubjectParts["tournament"]): { players: string[]; results: string } {
  const players = images.map((image) => image.sha256).sort();
  const numbers = new Map(players.map((hash, index) => [hash, index]));
  const numberOf = images.map((image) => numbers.get(image.sha256)!);
  const results = games.score.map((score, game) => {
    const a = numberOf[games.a[game]!]!;
    const b = numberOf[games.b[game]!]!;
    return a < b ? (a * players.length + b) * 3 + 2 * score : (b * players.length + a) * 3 + 2 * (1 - score);
  });
  return { players, results: results.sort().join(",") };
}

/** Where only a verdict came, its figures stand for the games that are not known. */
function canonicalTotals({ games }: SubjectParts["tournament"]): { totals: unknown } | undefined {
  const rows = games.totals?.summary.rows;
  return rows && { totals: rows.map((row) => [row.sha256, row.strength, row.wins, row.losses, row.ties]) };
}

/** The subject's canonical form, part by part, so that two subjects can be told apart by where they differ. */
export function canonicalSubject(parts: SubjectParts, version: number = SUBJECT_VERSION): Record<string, unknown> {
  return {
    version,
    brief: parts.brief,
    images: parts.images.toSorted(),
    games: { ...canonicalGames(parts.tournament), ...canonicalTotals(parts.tournament) },
    fit: parts.fit ?? [],
    fixes: parts.fixes ?? [],
    findings: parts.findings ?? [],
    retired: parts.retired.toSorted(),
    ...(version > 1 && { references: parts.references.toSorted() }),
  };
}

export function subjectOf(parts: SubjectParts, version: number = SUBJECT_VERSION): string {
  return sha256(canonicalJson(canonicalSubject(parts, version)));
}
