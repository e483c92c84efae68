import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import { Journal } from "../contract/journal/journal.ts";
import { NO_MAJORITY } from "../contract/no-majority.ts";
import type { MatchRow, PairRow } from "../contract/rows.ts";
import { SOURCE_TAG } from "../contract/source-tag.ts";
import { batchTags, itemTags, sourceOf, type Tags } from "../contract/tags.ts";
import { itemsOf, objectsIn, type JsonObject } from "../contract/verdict.ts";
import { importedVotes } from "../ranking/imported-votes.ts";
import { Ledger } from "../ranking/ledger.ts";
import { scoreOf } from "../ranking/outcome.ts";
import type { Pair } from "../ranking/pair.ts";
import { tagTexts, type StudyBatch, type StudyTally, type TalliedPair } from "./tally.ts";

interface TallySource {
  ledger: Ledger;
  journal: Journal;
  verdict: JsonObject | null;
  /** The images that count, by hash. */
  images: ReadonlyMap<string, { source: string; tags: Tags }>;
}

/** A pair with no looks is known only from a verdict, which names the abstained ones alone: that is no fair sample. */
function judgeScoreOf({ rows, judged }: Pair): number | null {
  return rows.some(({ review, judge }) => !review && judge !== NO_MAJORITY) ? scoreOf(judged) : null;
}

function votesOn(pair: Pair, journal: Journal): TalliedPair["votes"] {
  const votes = importedVotes(pair, journal);
  if (votes.length === 0) return undefined;
  const counts = { a: 0, b: 0, tie: 0 };
  for (const { winner } of votes) counts[winner ?? "tie"]++;
  return counts;
}

export function tallyOf({ ledger, journal, verdict, images }: TallySource): StudyTally {
  // Not in the order of the ranking, or every ruling would change the tally.
  const hashes = [...images.keys()].sort();
  const places = new Map(hashes.map((sha256, place) => [sha256, place]));
  const pairs = [...ledger.pairs.values()].flatMap((pair) => {
    const [a, b] = [places.get(pair.a.sha256), places.get(pair.b.sha256)];
    const [judge, votes] = [judgeScoreOf(pair), votesOn(pair, journal)];
    if (a === undefined || b === undefined || (judge === null && !votes)) return [];
    return { a, b, ...(judge !== null && { judge }), ...(votes && { votes }) };
  });
  const answers = [...journal.studyAnswers.values()].flatMap(({ images: [left, right], vote, drawn, account }) => {
    const [a, b] = [places.get(left), places.get(right)];
    if (a === undefined || b === undefined || !vote?.pick) return [];
    return { a, b, score: vote.pick === "left" ? 1 : vote.pick === "right" ? 0 : 0.5, ...drawn, account };
  });
  return {
    tags: tagTexts(batchTags(verdict)),
    images: hashes.map((sha256) => {
      const { source, tags } = images.get(sha256)!;
      return { sha256, tags: tagTexts({ ...tags, [SOURCE_TAG]: source }) };
    }),
    pairs,
    answers,
  };
}

/** The files of a work folder, parsed. */
export interface BatchFiles {
  /** Its folder's path in the study. */
  name: string;
  verdict?: JsonObject | null;
  pairs: Iterable<PairRow>;
  matches: Iterable<MatchRow>;
  /** The lines of review.jsonl, which hold imported votes and a study's answers. */
  journal?: Iterable<JournalEntry>;
}

/** A batch for `leaderboard`. It opens no file, so an image has only the tags of its item. */
export function tallyBatch({ name, verdict = null, pairs, matches, journal: entries = [] }: BatchFiles): StudyBatch {
  const [ledger, journal] = [Ledger.of(pairs, matches), new Journal()];
  for (const entry of entries) journal.add(entry);
  const items = new Map(objectsIn(verdict?.items).map((item) => [item.sha256, item]));
  const images = new Map<string, { source: string; tags: Tags }>();
  for (const { sha256, file } of [...ledger.images.values(), ...itemsOf(verdict)]) {
    if (sha256 === undefined || journal.retired.has(sha256)) continue;
    const tags = itemTags(items.get(sha256));
    images.set(sha256, { source: sourceOf(file, tags), tags });
  }
  return { name, ...tallyOf({ ledger, journal, verdict, images }) };
}
