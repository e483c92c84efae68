import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { NewJournalEntry } from "../../contract/journal-entries.ts";
import type { Question } from "../../contract/question.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { isCycle } from "../../ranking/open-cycles.ts";
import type { Pair, Ruling } from "../../ranking/pair.ts";
import { authorOf, retractionRow, rulingRow, type Decision } from "../../ranking/rulings.ts";
import { imagesOf, voteOf } from "../dealing/task.ts";

/** What must be appended for the folder to say what the votes say. */
export interface Derived {
  rows: MatchRow[];
  entries: NewJournalEntry[];
}

function positionPairs(count: number): [number, number][] {
  return count === 2
    ? [[0, 1]]
    : [
        [0, 1],
        [0, 2],
        [1, 2],
      ];
}

/** The pairs among a question's images. */
export function pairsIn(batch: Batch, { images }: Pick<Question, "images">): Pair[] {
  return positionPairs(images.length).flatMap(
    ([first, second]) => batch.ledger.between(images[first]!, images[second]!) ?? [],
  );
}

/** The decisions that a task's vote makes, each with its two images: one for a pair, three for an order. */
export function decisionsOf(
  task: Pick<TaskRecord, "images" | "vote" | "reviewerName">,
): (Decision & { right: string })[] {
  const { pick, order, accept, ...remarks } = voteOf(task) ?? { accept: true };
  if (accept) return [];
  const images = imagesOf(task);
  return positionPairs(images.length).map(([first, second]) => {
    const [left, right] = [images[first]!, images[second]!];
    const picked = order ? (order.indexOf(first) < order.indexOf(second) ? "left" : "right") : pick;
    const winner = picked === "left" ? left : picked === "right" ? right : null;
    return { ...remarks, left, right, winner, bothBad: pick === "neither", by: task.reviewerName };
  });
}

function saysTheSame(row: MatchRow, ruling: Ruling | undefined, isOnTop: boolean): boolean {
  if (!ruling || ruling.winner !== row.winner) return false;
  // Under a later ruling, new remarks or voters alone are no reason to come out on top again.
  if (!isOnTop) return true;
  const gist = ({ confidence, criteria, review }: MatchRow | Ruling): unknown => [
    confidence,
    criteria,
    { ...review, id: null },
  ];
  return isDeepStrictEqual(gist(row), gist(ruling));
}

function rulingRows(batch: Batch, question: Question, tasks: TaskRecord[], deciding: TaskRecord[]): MatchRow[] {
  const ids = new Set(tasks.map((task) => task.id));
  // Only rulings from this database's votes are ours to undo, so a lost database withdraws nothing.
  const ownRulings = (pair: Pair): Ruling[] =>
    pair.rulings.filter(({ review }) => review.tasks?.some((id) => ids.has(id)));
  const decisions = deciding[0] ? decisionsOf(deciding[0]) : [];

  if (decisions.length === 0) {
    return pairsIn(batch, question).flatMap((pair) => {
      const undone = ownRulings(pair);
      const last = tasks.find((task) => task.id === undone.at(-1)?.review.tasks?.[0]);
      return undone.length > 0 ? [retractionRow(pair, undone, last?.reviewerName ?? "", randomUUID())] : [];
    });
  }

  const source = {
    question: question.key,
    ...(question.spotCheck && { spot_check: true }),
    tasks: deciding.map((task) => task.id),
    ...(deciding.length > 1 && { voters: deciding.map((task) => task.reviewerName) }),
  };
  const wanted = decisions.flatMap((decision) => {
    const pair = batch.ledger.between(decision.left, decision.right);
    if (!pair) return [];
    const row = rulingRow(pair, decision, { id: randomUUID(), ...source });
    const written = ownRulings(pair).at(-1);
    return [{ row, isWritten: saysTheSame(row, written, written === pair.rulings.at(-1)) }];
  });
  return wanted.every(({ isWritten }) => isWritten) ? [] : wanted.map(({ row }) => row);
}

function cycleEntries(
  batch: Batch,
  { key, images }: Question,
  tasks: TaskRecord[],
  deciding: TaskRecord[],
): NewJournalEntry[] {
  const accepted = batch.journal.acceptedCycles.get(key);
  const vote = deciding[0] && voteOf(deciding[0]);
  if (vote?.accept) {
    const note = vote.note || undefined;
    if (accepted && accepted.note === note) return [];
    return [
      { type: "cycle-accepted", by: deciding[0]!.reviewerName, images, tasks: deciding.map(({ id }) => id), note },
    ];
  }
  const own = tasks.find((task) => accepted?.tasks.includes(task.id));
  return own ? [{ type: "cycle-reopened", by: own.reviewerName, images, tasks: [own.id] }] : [];
}

/** Whether a lead has closed the question over the voter's head. A vote that comes late does not overturn that. */
function isOverruled(batch: Batch, question: Question, voter: string): boolean {
  const accepted = batch.journal.acceptedCycles.get(question.key);
  if (accepted?.tasks.length === 0) return accepted.by !== voter;
  // A lead's ruling may also be what made the cycle.
  if (question.kind === "cycle" && isCycle(batch.ledger, question.images)) return false;
  return pairsIn(batch, question).some(({ ruling }) => ruling?.review.lead && authorOf(ruling) !== voter);
}

/** Deriving again adds nothing, so a vote, an undo and recovery after a crash are all this one step. */
export function derive(batch: Batch, question: Question, tasks: TaskRecord[], deciding: TaskRecord[]): Derived {
  if (deciding[0] && isOverruled(batch, question, deciding[0].reviewerName)) return { rows: [], entries: [] };
  return {
    rows: rulingRows(batch, question, tasks, deciding),
    entries: cycleEntries(batch, question, tasks, deciding),
  };
}
