import { questionOf, type Question } from "../contract/question.ts";
import type { Batch } from "../folder/batch.ts";
import type { Triangle } from "../ranking/cycles.ts";
import { askedCycles, cycleQuestion, forEachOpenCycle, isCycle } from "../ranking/open-cycles.ts";
import type { Tournament } from "../ranking/tournament.ts";
import type { Context, ServedBatch } from "./context.ts";
import { memoBy } from "./memo.ts";

/** More cycles than this are counted, and listed once these are answered. */
const CYCLES_LISTED = 5000;

interface OpenCycles {
  asked: Set<string>;
  listed: Triangle[];
  count: number;
}

const cyclesOf = memoBy((tournament: Tournament, batch: Batch): OpenCycles => {
  const asked = askedCycles(batch.ledger, batch.journal.acceptedCycles.keys());
  const cycles: OpenCycles = { asked, listed: [], count: 0 };
  forEachOpenCycle(tournament, asked, (x, y, z) => {
    if (cycles.count++ < CYCLES_LISTED) cycles.listed.push([x, y, z]);
  });
  return cycles;
});

export function openCycles(batch: Batch): OpenCycles {
  return cyclesOf(batch.tournament, batch);
}

export function countOpen(batch: Batch): { openPairs: number; openCycles: number } {
  return { openPairs: batch.tournament.abstained.length, openCycles: openCycles(batch).count };
}

/** Whether the folder still leaves a question open. */
export function isOpen(batch: Batch, { kind, key, images }: Question): boolean {
  if (images.some((image) => batch.journal.retired.has(image))) return false;
  if (kind === "cycle") return isCycle(batch.ledger, images) && !openCycles(batch).asked.has(key);
  return batch.ledger.between(images[0]!, images[1]!)?.outcome === "abstained";
}

function* inFileOrder(batch: Batch): Generator<Question> {
  const { tournament } = batch;
  for (const { a, b } of tournament.abstained) yield questionOf([a.sha256, b.sha256]);
  for (const cycle of cyclesOf(tournament, batch).listed) yield cycleQuestion(tournament, cycle);
}

/** The open questions, in the order in which to ask them. */
export async function questionsInOrder(
  _context: Context,
  batch: ServedBatch,
  _untilSettled = false,
): Promise<Iterable<Question>> {
  return inFileOrder(batch);
}

/** Whether the goal still hangs on a question. Ask before it is ruled: a closed question decides nothing more. */
export async function decidesGoal(_context: Context, batch: ServedBatch, question: Question): Promise<boolean> {
  return isOpen(batch, question);
}
