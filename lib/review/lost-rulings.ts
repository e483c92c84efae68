import { isDeepStrictEqual } from "node:util";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import type { RulingEntry } from "../contract/journal/summary-entries.ts";
import { questionOf } from "../contract/question.ts";
import type { MatchRow } from "../contract/rows.ts";
import type { LineCopy } from "../db/tables/line-copies.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { rowOfEntry } from "../folder/records/ruling-entries.ts";
import type { Ruling } from "../ranking/pair.ts";

/** A ruling keeps its id when it is journalled again, and its entry does not. */
export function lineIdOf(line: JournalEntry): string {
  return line.type === "ruling" ? (line.row.review.id ?? line.id) : line.id;
}

/** Whether matches.jsonl or review.jsonl has it. */
export function lineIdsIn({ ledger, journal }: Batch): Set<string> {
  const inMatches = [...ledger.reviewed].flatMap(({ rows }) => rows.flatMap(({ review }) => review?.id ?? []));
  return new Set([...inMatches, ...journal.rulings.map(lineIdOf), ...journal.entries.map(lineIdOf)]);
}

/** Beside a summary, a ruling's entry holds no pair's row. */
export function imagesOfRuling({ ledger }: Batch, { pair, row }: RulingEntry): string[] {
  const sides = pair ?? ledger.pairs.get(row.pair);
  return sides ? [sides.a.sha256, sides.b.sha256] : [];
}

/** The images of the pair or the cycle that a line decides, if it decides any. */
function decidedBy(batch: Batch, line: JournalEntry): string[] {
  if (line.type === "ruling") return imagesOfRuling(batch, line);
  return line.type === "cycle-accepted" || line.type === "cycle-reopened" ? line.images : [];
}

function gistOf({ winner, judge, review }: MatchRow | Ruling): unknown {
  return review?.action === "rule" ? [winner, judge, { ...review, id: "", retracts: [] }] : null;
}

/** Whether the folder says otherwise than the last line on a pair or a cycle, and could take that line. */
function isMissed({ ledger, journal }: Batch, images: string[], last: JournalEntry): boolean {
  if (last.type !== "ruling")
    return last.type === "cycle-accepted" || journal.acceptedCycles.has(questionOf(images).key);
  const pair = ledger.between(images[0]!, images[1]!);
  if (!pair) return last.row.review.action === "rule" && !ledger.summary;
  return !isDeepStrictEqual(gistOf(rowOfEntry(pair, last)), pair.ruling && gistOf(pair.ruling));
}

/** The rulings that the database has and the folder has not, where their images are still in the batch. */
export class LostRulings {
  /** For each pair or cycle by its question's key, the lines that came after the last one that the folder has. */
  readonly questions = new Map<string, { images: string[]; copies: LineCopy[] }>();
  /** All that must be written again, in order: those lines, and the answers and retractions that went with them. */
  readonly copies: LineCopy[];

  /** `copies` are in the order of writing, and end with whatever was decided since. */
  constructor(batch: Batch, copies: readonly LineCopy[]) {
    this.copies = [];
    if (copies.length === 0) return;
    const { ledger, journal, items } = batch;
    const present = lineIdsIn(batch);
    const known = new Set([...ledger.images.keys(), ...journal.roster.keys(), ...items.map(({ sha256 }) => sha256)]);
    const counts = (image: string): boolean => known.has(image) && !journal.retired.has(image);
    for (const copy of copies) {
      const images = decidedBy(batch, copy.line);
      if (images.length === 0 || !images.every(counts)) continue;
      const { key } = questionOf(images);
      if (present.has(copy.lineId)) this.questions.delete(key);
      else this.questions.set(key, { images, copies: [...(this.questions.get(key)?.copies ?? []), copy] });
    }
    for (const [key, { images, copies: own }] of this.questions)
      if (!isMissed(batch, images, own.at(-1)!.line)) this.questions.delete(key);
    if (this.count === 0) return;
    const deciding = new Set([...this.questions.values()].flatMap((question) => question.copies));
    const goesWith = ({ line, lineId }: LineCopy): boolean =>
      !present.has(lineId) && (line.type === "retraction" || (line.type === "answer" && line.images.every(counts)));
    this.copies = copies.filter((copy) => deciding.has(copy) || goesWith(copy));
  }

  /** How many pairs and cycles. */
  get count(): number {
    return this.questions.size;
  }

  /** When the last lost line on these images, or on two of them, was written; 0 if there is none. */
  lastOn(images: readonly string[]): number {
    const among = [images, ...images.map((left) => images.filter((image) => image !== left))];
    const lasts = among.filter((some) => some.length > 1).map((some) => this.questions.get(questionOf(some).key));
    return Math.max(...lasts.map((lost) => Number(lost?.copies.at(-1)!.at ?? 0)));
  }

  /** Whether a question on these images waits for a lead's choice. */
  covers(images: readonly string[]): boolean {
    return this.count > 0 && this.lastOn(images) > 0;
  }
}
