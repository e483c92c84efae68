import { existsSync } from "node:fs";
import { modelOf } from "../../agreement/judge-looks.ts";
import { rowsOf } from "../../agreement/place-looks.ts";
import { TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { PairRow } from "../../contract/rows.ts";
import { Batch } from "../../folder/batch/batch.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { Records } from "../../folder/records/records.ts";
import { verdictOnlyError } from "../../folder/records/summary-records.ts";
import type { Writer } from "../../folder/records/writer.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Answer } from "./answer.ts";
import { pairOf, type Applied, type PreparedImport } from "./import-result.ts";
import { newLooks } from "./new-looks.ts";
import { newRulings } from "./new-rulings.ts";
import { newVotes } from "./new-votes.ts";

type Answers = Pick<PreparedImport, "answers" | "votes" | "judge">;
type Appends = Pick<Writer, "appendPairs" | "appendMatches" | "appendOtherLooks" | "appendJournal">;

/** The plain reading favours order 1, so which order that is must not depend on which row comes first. */
function pairRowOf(answers: readonly Answer[]): PairRow {
  const { left, right } = answers.reduce((x, y) => (y.left.file < x.left.file ? y : x));
  return newPairRow(left, right);
}

/** `batch.records` is asked for anew after each append, which may replace it. */
async function append(
  batch: Pick<Batch, "records" | "verdict">,
  writer: Appends,
  { answers, votes, judge }: Answers,
): Promise<Applied> {
  // An unreadable verdict must stop the import before anything is written.
  const model = modelOf(batch.verdict);
  const refuseIfSignedOff = (rows: readonly unknown[]): void => {
    if (rows.length === 0 || !batch.records.journal.signoff) return;
    throw new TiebreakError("conflict", "signed-off", "this batch is signed off; reopen it to import more");
  };
  const withPairs = (): { pair: Pair | undefined; given: Answer[] }[] =>
    [...answers.values()].map((given) => ({ pair: pairOf(batch.records.ledger, given), given }));
  const pairs = withPairs().flatMap(({ pair, given }) => (pair ? [] : [pairRowOf(given)]));
  refuseIfSignedOff(pairs);
  await writer.appendPairs(pairs);

  const about = withPairs() as Applied["about"];
  const { otherLooks, journal } = batch.records;
  const importing = { by: judge, answered: new Date().toISOString(), journal };
  const single = votes ? about.map(({ pair, given }) => newVotes(pair, given, judge, journal)) : [];
  const tallied = votes
    ? about.map(({ pair, given }, at) => newRulings(pair, given, importing, single[at]!.length === 0))
    : [];
  const placings = votes ? [] : about.flatMap(({ pair, given }) => newLooks(pair, given, otherLooks.at(pair), model));
  const aside = placings.flatMap(({ pair, aside }) => rowsOf(pair, aside));
  const rows = [
    ...tallied.flatMap(({ rows }) => rows),
    ...placings.flatMap(({ pair, counted }) => rowsOf(pair, counted)),
  ];
  refuseIfSignedOff([...aside, ...rows]);
  // These two first, so that no row ever stands for looks or votes that are not there.
  await writer.appendOtherLooks(aside);
  await writer.appendJournal(single.flat());
  await writer.appendMatches(rows);
  const count = single.flat().reduce((total, entry) => total + entry.votes.length, 0);
  return { about: withPairs() as Applied["about"], pairs: pairs.length, votes: count, placings, tallied };
}

/** Appends what the batch does not have yet. After a crash halfway, importing again completes it. */
export function writeAnswers(batch: Batch, answers: Answers): Promise<Applied> {
  return batch.write((writer) => append(batch, writer, answers));
}

/** What `writeAnswers` would do, or its refusal. The rows go to a copy in memory, and the folder need not exist. */
export async function rehearseAnswers(workDir: string, hashes: FileHashes, answers: Answers): Promise<Applied> {
  const existing = existsSync(workDir) ? await Batch.open(workDir, { hashes }) : null;
  existing?.assertWritable();
  const copy = existing ?? { records: new Records(workDir), verdict: null };
  const { ledger } = copy.records;
  const refuseBesideSummary = (rows: readonly unknown[]): void => {
    if (rows.length > 0 && ledger.summary) throw verdictOnlyError();
  };
  const inMemory: Appends = {
    async appendPairs(rows) {
      refuseBesideSummary(rows);
      for (const row of rows) ledger.addPair(row);
    },
    async appendMatches(rows) {
      refuseBesideSummary(rows.filter(({ review }) => !review));
      for (const row of rows) ledger.addMatch(row, 0);
    },
    appendOtherLooks: async (rows) => refuseBesideSummary(rows),
    appendJournal: async () => undefined,
  };
  return append(copy, inMemory, answers);
}
