import { isDeepStrictEqual } from "node:util";
import { SERVER } from "../../accounts/actor.ts";
import type { CycleEntry, NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { Remarks, Vote } from "../../contract/vote.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { imagesOf, voteOf } from "../tasks/task.ts";
import { derivePair, type DerivedPair } from "./derive-pair.ts";
import { leadsAcceptance, type QuestionVotes } from "./question-votes.ts";

/** What must be appended for the folder to say what the votes say. */
interface Derived {
  rows: MatchRow[];
  entries: NewJournalEntry[];
}

/** A lead's direct rulings that are being taken back. */
export interface TakingBack {
  by: string;
  rulings: readonly Ruling[];
}

/** Those that say something. */
export function remarksIn({ confidence, criteria, note }: Remarks): Pick<CycleEntry, keyof Remarks> {
  return { ...(note && { note }), ...(confidence && { confidence }), ...(criteria?.length ? { criteria } : {}) };
}

function cycleEntries(
  batch: Batch,
  { question, tasks, deciding }: QuestionVotes,
  pairs: DerivedPair[],
): NewJournalEntry[] {
  const { key, images } = question;
  const accepted = batch.journal.acceptedCycles.get(key);
  const leads = leadsAcceptance(batch, key, deciding);
  if (leads) {
    const { version, id, at, ...again } = leads;
    return accepted?.tasks.length === 0 ? [] : [again];
  }
  const [first] = deciding;
  const vote = first && voteOf(first)!;
  const ids = deciding.map(({ id }) => id);
  if (vote?.accept && !pairs.some(({ ruledAs }) => ruledAs === key)) {
    const isWritten = accepted && isDeepStrictEqual([accepted.tasks, remarksIn(accepted)], [ids, remarksIn(vote)]);
    return isWritten
      ? []
      : [{ type: "cycle-accepted", by: first!.reviewerName, images, tasks: ids, ...remarksIn(vote) }];
  }
  const reopener = accepted && (first ?? tasks.find(({ id }) => accepted.tasks.includes(id)));
  return reopener ? [{ type: "cycle-reopened", by: reopener.reviewerName, images, tasks: [reopener.id] }] : [];
}

/** A vote gets an entry of its own where it decides, or has remarks, and no ruling or acceptance holds all of it. */
function answerEntries(
  { journal }: Batch,
  { question, tasks, deciding }: QuestionVotes,
  pairs: DerivedPair[],
): NewJournalEntry[] {
  const isStated = (vote: Vote): boolean =>
    pairs.length > 0 &&
    pairs.every(({ stated, ruledAs }) => (vote.accept ? ruledAs !== question.key : stated.includes(question.key)));
  return tasks.flatMap((task: Task): NewJournalEntry[] => {
    const vote = task.state === "excluded" ? null : voteOf(task);
    const decides = task === deciding[0];
    const [by, written] = [task.reviewerName, journal.answers.get(task.id)];
    if (!vote || (decides ? isStated(vote) : Object.keys(remarksIn(vote)).length === 0)) {
      return written ? [{ type: "retraction", by, retracts: [written.id] }] : [];
    }
    if (written?.deciding === decides && isDeepStrictEqual(written.vote, vote)) return [];
    return [
      { type: "answer", by, task: task.id, question: question.key, images: imagesOf(task), vote, deciding: decides },
    ];
  });
}

/**
 * For the questions with these keys. Deriving again adds nothing, so a vote, an undo, an exclusion and recovery after a
 * crash are all this one step.
 */
export function derive(
  batch: Batch,
  votes: ReadonlyMap<string, QuestionVotes>,
  keys: readonly string[],
  takingBack?: TakingBack,
): Derived {
  const covering = new Map<Pair, QuestionVotes[]>();
  for (const own of votes.values()) {
    for (const pair of pairsIn(batch, own.question)) covering.set(pair, [...(covering.get(pair) ?? []), own]);
  }
  const derived = new Map<Pair, DerivedPair>();
  const entries = keys.flatMap((key) => {
    const own = votes.get(key)!;
    const pairs = pairsIn(batch, own.question).map((pair) => {
      if (!derived.has(pair)) derived.set(pair, derivePair(pair, batch.journal, covering.get(pair)!, takingBack));
      return derived.get(pair)!;
    });
    return [...cycleEntries(batch, own, pairs), ...answerEntries(batch, own, pairs)];
  });
  const retracts = [...derived.values()].flatMap((pair) => pair.retracts);
  return {
    rows: [...derived.values()].flatMap(({ row }) => row ?? []),
    entries:
      retracts.length > 0 ? [...entries, { type: "retraction", by: takingBack?.by ?? SERVER.name, retracts }] : entries,
  };
}
