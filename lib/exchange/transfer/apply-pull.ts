import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { journalEntrySchema, type JournalEntry } from "../../contract/journal/journal-entries.ts";
import { parseLine } from "../../contract/parsing/parse-line.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { parseForEditing, parseVerdict } from "../../contract/verdict-text.ts";
import { isObject, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf } from "../../folder/batch/newcomers.ts";
import { replaceFile } from "../../folder/disk/replace-file.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS, VERDICT } from "../../folder/disk/work-files.ts";
import { withList } from "../../folder/projection/amend.ts";
import { completeJudgement } from "../../folder/records/judgement-file.ts";
import { restateFile, rewriteMatches } from "../../folder/records/restate-file.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import { placePulled } from "../../folder/transfer/place-files.ts";
import { appendRecordLines, linesIn, recordLines, textOfLines } from "../../folder/transfer/record-text.ts";
import type { BatchRecord } from "./batch-record.ts";
import { comparePairs, matchIn, rowsBeyond } from "./merge-rows.ts";
import { mergeVerdicts, sayTheSame } from "./merge-verdicts.ts";

const UNPUSHED_VERDICT = "verdict.unpushed.json";

interface Pulled {
  /** The rows of matches.jsonl that the server lacks. */
  unpushed: number;
  warnings: string[];
}

/** Each side journals a ruling of release 0.1 under an entry id of its own, and may open a round by itself. */
function identityOf(entry: JournalEntry): string {
  if (entry.type === "reopen") return `round ${entry.round}`;
  return entry.type === "ruling" ? `ruling ${entry.row.review.id}` : entry.id;
}

function withoutRestatement(lines: readonly string[]): string[] {
  return lines.filter((line) => !line.includes('"restate"') || matchIn(line)?.review?.action !== "restate");
}

/** The server's lines of review.jsonl that this folder lacks. Two histories of sign-offs cannot be merged. */
function newEntries({ journal, root }: Batch, record: BatchRecord): string[] {
  const lines = linesIn(record.journal).map((line) => ({ line, entry: parseLine(line, journalEntrySchema).row }));
  const theirs = new Set(lines.map(({ entry }) => entry?.id));
  const own = journal.history.find((entry) => !theirs.has(entry.id) && !(entry.type === "reopen" && entry.automatic));
  if (own) {
    const what = own.type === "signoff" ? "signed off" : "reopened";
    throw new TiebreakError(
      "conflict",
      "other-history",
      `${root} was ${what} by ${own.by} at ${own.at}, which the server does not know; pull into another folder`,
    );
  }
  const known = new Set([...journal.entries, ...journal.rulings, ...journal.studyEntries].map(identityOf));
  return lines.flatMap(({ line, entry }) => (entry && !known.has(identityOf(entry)) ? line : []));
}

/** Where this folder has each of the server's images, by hash. Those that it lacks are fetched into the work folder. */
async function gatherImages(
  batch: Batch,
  record: BatchRecord,
  fetchImage: (image: ImageRef) => Promise<Buffer>,
): Promise<Map<unknown, string>> {
  const { found, missing, references } = await batch.images.survey();
  const files = new Map(
    [...(await newcomersOf(batch)), ...references, ...found.values()].map(({ sha256, file }) => [sha256, file]),
  );
  if (found.size + missing.size > 0 && !record.images.some(({ sha256 }) => files.has(sha256) || missing.has(sha256))) {
    throw new TiebreakError(
      "conflict",
      "other-batch",
      `${batch.root} holds another batch: none of its images is in the server's`,
    );
  }
  for (const image of [...record.images, ...record.references]) {
    if (!files.has(image.sha256)) files.set(image.sha256, await placePulled(batch, image, await fetchImage(image)));
  }
  return files;
}

/** The server's rows first, since the earliest looks decide a pair. Gives the number of this folder's own. */
async function mergeRows(batch: Batch, record: BatchRecord, entries: string[]): Promise<number> {
  const { lacking, turn } = comparePairs(batch.ledger, recordLines(batch, PAIRS), linesIn(record.pairs));
  const [theirs, others] = [
    withoutRestatement(linesIn(record.matches)).map(turn),
    linesIn(record.otherLooks).map(turn),
  ];
  const ours = withoutRestatement(recordLines(batch, MATCHES));
  const ownIn = (lines: readonly string[]): string[] => rowsBeyond(lines, [...theirs, ...others]);
  const [own, news] = [ownIn(ours), rowsBeyond(theirs, ours)];
  await appendRecordLines(batch, {
    [JOURNAL]: entries,
    [PAIRS]: lacking,
    [OTHER_LOOKS]: rowsBeyond(others, recordLines(batch, OTHER_LOOKS)),
    [MATCHES]: ours.length === 0 ? theirs : [],
  });
  if (ours.length > 0 && (news.length > 0 || theirs.length + own.length !== ours.length)) {
    await rewriteMatches(batch, (bytes) =>
      Buffer.from(textOfLines([...theirs, ...ownIn(withoutRestatement(linesIn(bytes.toString())))])),
    );
  }
  return own.filter(matchIn).length;
}

/** The server's verdict, with each image under its name here, and a row for each reference that only a row can name. */
function localised(
  verdict: JsonObject,
  record: BatchRecord,
  files: ReadonlyMap<unknown, string>,
  known: ReadonlySet<string>,
): JsonObject {
  const hashes = new Map(record.images.map(({ file, sha256 }) => [file, sha256]));
  const renamed = (row: unknown): unknown => {
    const file = isObject(row) && files.get(row.sha256 ?? hashes.get(textIn(row.file)));
    return file ? { ...row, file } : row;
  };
  const listed = new Set(objectsIn(verdict.references).map(({ sha256 }) => sha256));
  const unlisted = record.references.filter(({ sha256 }) => !listed.has(sha256) && !known.has(sha256));
  const withItems = withList(verdict, "items", (items) => items.map(renamed));
  return withList(withItems, "references", (rows) => [...rows, ...unlisted].map(renamed));
}

/** Brings a server's record of a batch into its work folder, and keeps what only the folder has. */
export function applyPull(
  batch: Batch,
  record: BatchRecord,
  fetchImage: (image: ImageRef) => Promise<Buffer>,
): Promise<Pulled> {
  const theirs = parseVerdict(record.verdict);
  return batch.write(async (writer) => {
    const entries = newEntries(batch, record);
    const files = await gatherImages(batch, record, fetchImage);
    const unpushed = await mergeRows(batch, record, entries);
    const snapshot = await batch.snapshot();
    const { hashes, references } = snapshot.locations;
    const known = new Set(references.map(({ sha256 }) => sha256));
    const merged = (server: JsonObject, own: JsonObject | null, overrides: boolean): JsonObject =>
      mergeVerdicts(
        { verdict: localised(server, record, files, known), hashes },
        { verdict: own ?? {}, hashes },
        overrides,
      );
    const warnings: string[] = [];
    if (!sayTheSame(snapshot, merged(theirs, batch.verdict, true), merged(theirs, batch.verdict, false))) {
      await replaceFile(path.join(batch.workDir, UNPUSHED_VERDICT), batch.verdictFile.text()!);
      warnings.push(`${VERDICT} differed from the server's, and is kept as ${UNPUSHED_VERDICT}`);
    }
    await batch.verdictFile.edit(() =>
      merged(parseForEditing(record.verdict), batch.verdictFile.readForEditing(), false),
    );
    await batch.catchUp();
    await batch.images.survey();
    await writer.completeRecords();
    await completeJudgement(batch);
    if (batch.journal.signoff) await restateFile(batch);
    await writeVerdict(batch);
    return { unpushed, warnings };
  });
}
