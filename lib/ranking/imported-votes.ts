import { pairId } from "../contract/digest.ts";
import type { Journal } from "../contract/journal/journal.ts";
import type { Side } from "../contract/rows.ts";
import type { Pair } from "./pair.ts";

interface ImportedVote {
  /** Null for a tie. */
  winner: Side | null;
  /** The voter, or the name that the import gave to rows without one. */
  by: string;
  isNamed: boolean;
}

type VotesSource = Pick<Journal, "importedVotes">;

/** Every vote that review.jsonl has on a pair, with whether its voter has revised it since. */
export function recordedVotes(pair: Pair, { importedVotes }: VotesSource): (ImportedVote & { isRevised: boolean })[] {
  const entries = importedVotes.size > 0 ? (importedVotes.get(pairId(pair.a.sha256, pair.b.sha256)) ?? []) : [];
  return entries.flatMap(({ images, votes, by }, place) => {
    const revised = new Set(entries.slice(place + 1).flatMap(({ revises = [] }) => revises));
    return votes.map(({ winner, voter }) => ({
      winner: winner && (images[winner === "left" ? 0 : 1] === pair.a.sha256 ? "a" : "b"),
      by: voter ?? by,
      isNamed: voter !== undefined,
      isRevised: voter !== undefined && revised.has(voter),
    }));
  });
}

/** Release 0.1 kept only the counts, on the ruling that the votes made. */
function countedVotes({ peoplesRows }: Pair): ImportedVote[] {
  const counts = peoplesRows.findLast(({ review }) => review.imported)?.review.imported;
  if (!counts) return [];
  return (["a", "b", "tie"] as const).flatMap((side) =>
    Array.from({ length: counts[side] }, () => ({ winner: side === "tie" ? null : side, by: "", isNamed: false })),
  );
}

/** Each single vote that was imported on a pair, from every file, whatever became of the pair's ruling. */
export function importedVotes(pair: Pair, journal: VotesSource): ImportedVote[] {
  const recorded = recordedVotes(pair, journal);
  if (recorded.length === 0) return countedVotes(pair);
  return recorded.flatMap(({ isRevised, ...vote }) => (isRevised ? [] : vote));
}
