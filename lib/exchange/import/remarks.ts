import { lowestConfidence } from "../../agreement/judge-looks.ts";
import { LIMITS } from "../../contract/limits.ts";
import { CONFIDENCES, CRITERION_LENGTH, MOST_CRITERIA } from "../../contract/rubric.ts";
import type { Remarks } from "../../contract/vote.ts";
import { jsonIn } from "../../folder/disk/line-reader.ts";
import type { Answer } from "./answer.ts";
import type { Details } from "./comparison.ts";

/** Text as it comes back from an exported table, which guards a formula with an apostrophe. */
export function plainText(text: string | null | undefined): string {
  return (text ?? "")
    .replace(/^'(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "")
    .replace(/\r\n?/g, "\n")
    .trim();
}

function criteriaIn(cell: string): string[] {
  const list = cell.startsWith("[") && jsonIn(cell);
  return (Array.isArray(list) ? list.map(String) : cell.split(",")).map(plainText).filter(Boolean);
}

/** A row's remarks, and what could not be kept of them. Other tools use these columns freely, so none refuses a file. */
export function readRemarks(cells: Details): { remarks: Remarks; losses: string[] } {
  const confidence = CONFIDENCES.find((level) => level === cells.confidence?.toLowerCase());
  const criteria = criteriaIn(cells.criteria ?? "");
  const kept = criteria.filter(({ length }) => length <= CRITERION_LENGTH).slice(0, MOST_CRITERIA);
  const note = plainText(cells.note);
  return {
    remarks: {
      ...(confidence && { confidence }),
      ...(kept.length > 0 && { criteria: kept }),
      ...(note && { note: note.slice(0, LIMITS.noteLength) }),
    },
    losses: [
      cells.confidence && !confidence && "a confidence that is not low, medium or high",
      kept.length < criteria.length && "criteria that are too many or too long",
      note.length > LIMITS.noteLength && `the end of a note that has over ${LIMITS.noteLength} characters`,
    ].flatMap((loss) => loss || []),
  };
}

/** What several votes say together: the lowest confidence, every criterion, and each note under its voter's name. */
export function jointRemarks(votes: readonly Answer[]): Remarks {
  const confidence = lowestConfidence(votes);
  const criteria = [...new Set(votes.flatMap((vote) => vote.criteria ?? []))];
  const hasOneVoter = votes.every(({ by }) => by === votes[0]!.by);
  const notes = new Set(votes.flatMap(({ by, note }) => (note ? (hasOneVoter ? note : `${by}: ${note}`) : [])));
  return {
    ...(confidence && { confidence }),
    ...(criteria.length > 0 && { criteria: (votes.length > 1 ? criteria.sort() : criteria).slice(0, MOST_CRITERIA) }),
    ...(notes.size > 0 && { note: [...notes].sort().join("\n").slice(0, LIMITS.noteLength) }),
  };
}

/** Whether `kept` already says all that `given` does. */
export function covers(kept: Remarks, given: Remarks): boolean {
  const listed = ({ criteria }: Remarks): string => criteriaIn(criteria?.join() ?? "").join();
  return (
    (!given.confidence || given.confidence === kept.confidence) &&
    (!given.criteria || listed(given) === listed(kept)) &&
    (!given.note || given.note === plainText(kept.note))
  );
}
