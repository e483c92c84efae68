import { groupBy } from "../../agreement/group-by.ts";
import type { NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import type { Journal } from "../../contract/journal/journal.ts";
import { recordedVotes } from "../../ranking/imported-votes.ts";
import type { Pair } from "../../ranking/pair.ts";
import { winnerOf, type Answer } from "./answer.ts";
import { isExportOf } from "./new-rulings.ts";

/** With the longest names, this many still fit in a line. */
const VOTES_PER_ENTRY = 400;

type NewVotesEntry = Extract<NewJournalEntry, { type: "votes" }>;

/**
 * The entries that keep a file's single votes on a pair. Votes are matched one for one, so a file adds only what it has
 * gained. A named voter's rows replace that voter's earlier ones, unless they have all come before.
 */
export function newVotes(pair: Pair, answers: readonly Answer[], by: string, journal: Journal): NewVotesEntry[] {
  const recorded = recordedVotes(pair, journal);
  // A row of the `decisions` export is a ruling that the batch has, and no further vote.
  const [only, second] = answers;
  const isOwn = (vote: Answer): boolean =>
    pair.peoplesRows.some((row) => isExportOf(pair, row, vote) && (!row.review.imported || vote.at === row.at));
  if (!second && isOwn(only!)) return [];

  const voterOf = (vote: { by: string; isNamed?: boolean }): string => `${Boolean(vote.isNamed)} ${vote.by}`;
  const known = groupBy(recorded, (vote) => `${vote.winner} ${voterOf(vote)}`);
  const fresh = [...groupBy(answers, voterOf)].flatMap(([voter, own]) => {
    const unmatched = own.filter((vote) => !known.get(`${winnerOf(pair, vote)} ${voter}`)?.pop());
    return unmatched.length > 0 && own[0]!.isNamed ? own : unmatched;
  });
  const earlier = new Set(recorded.flatMap((vote) => (vote.isNamed ? vote.by : [])));
  const entries: NewVotesEntry[] = [];
  for (const votes of groupBy(fresh, (vote) => `${vote.left.sha256} ${vote.isNamed ? by : vote.by}`).values()) {
    const { left, right, isNamed, by: author } = votes[0]!;
    for (let start = 0; start < votes.length; start += VOTES_PER_ENTRY) {
      const part = votes.slice(start, start + VOTES_PER_ENTRY);
      // Only a voter's first entry revises, or the next would take that one back too.
      const revises = part.flatMap((vote) => (vote.isNamed && earlier.delete(vote.by) ? vote.by : []));
      entries.push({
        type: "votes",
        by: isNamed ? by : author,
        images: [left.sha256, right.sha256],
        votes: part.map(({ pick, by: voter, isNamed: hasVoter }) => ({
          winner: pick === "left" || pick === "right" ? pick : null,
          ...(hasVoter && { voter }),
        })),
        ...(revises.length > 0 && { revises }),
      });
    }
  }
  return entries;
}
