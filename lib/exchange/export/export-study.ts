import { Readable } from "node:stream";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import type { StudyFormat } from "../../contract/export-formats.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { tallyStudy } from "../../standing/study-tally.ts";
import { assertFilterFits, exportFile, type Export } from "./export-files.ts";
import { jsonLines, labelRows, preferenceRows } from "./json-lines.ts";
import { memberOf, type Member } from "./member.ts";
import type { ExportFilter } from "./preferences.ts";
import { csvHeader, csvLines, DECISIONS, RANKING, type Table } from "./tables.ts";
import type { Tally } from "./tally.ts";

export interface StudyToExport {
  name: string;
  /** `name` is the path within the study. Each is opened when its turn comes, and let go afterwards. */
  batches: readonly { name: string; open(): Promise<Batch> }[];
}

type Writer = (
  members: AsyncIterable<Member>,
  filter: ExportFilter,
  tally: Tally,
) => AsyncIterable<string | Uint8Array>;

function asTable({ fields, rowsOf }: Table): Writer {
  return async function* (members, _filter, tally) {
    yield csvHeader([...fields, "batch"]);
    for await (const { snapshot, name } of members) {
      const rows = rowsOf(snapshot).map((row) => [...row, name]);
      tally.rows += rows.length;
      yield csvLines(rows);
    }
  };
}

function asLines(rowsOf: (member: Member, filter: ExportFilter) => object[] | Promise<object[]>): Writer {
  return async function* (members, filter, tally) {
    for await (const member of members) {
      const rows = await rowsOf(member, filter);
      tally.rows += rows.length;
      yield jsonLines(rows);
    }
  };
}

const WRITERS: Record<Exclude<StudyFormat, "report">, Writer> = {
  csv: asTable(RANKING),
  decisions: asTable(DECISIONS),
  preferences: asLines(preferenceRows),
  labels: asLines((member) => labelRows(member).map((row) => ({ ...row, batch: member.name }))),
  async *parquet(members, filter, tally) {
    yield* (await import("./parquet.ts")).parquet(members, filter, tally);
  },
};

/** A batch that cannot be read must not keep the others in. */
async function* membersOf({ batches }: StudyToExport, tally: Tally): AsyncGenerator<Member> {
  for (const { name, open } of batches) {
    try {
      yield await memberOf(await open(), name, name === "." ? "" : `${name}/`);
    } catch (error) {
      if (!isTiebreakError(error)) throw error;
      tally.leftOut.push(`${name} is left out: ${errorMessage(error)}`);
    }
  }
}

async function* reportOn({ name, batches }: StudyToExport, tally: Tally): AsyncGenerator<string> {
  const [study, { studyReport }] = await Promise.all([tallyStudy(batches), import("./report/study-report.ts")]);
  yield studyReport(name, study, tally);
}

/** One file for all the batches, made as fast as it is read. The tally is complete when the content has ended. */
export function exportStudy(
  study: StudyToExport,
  format: StudyFormat,
  filter: ExportFilter,
): Export & { tally: Tally } {
  assertFilterFits(format, filter);
  const tally: Tally = { rows: 0, leftOut: [] };
  const chunks = format === "report" ? reportOn(study, tally) : WRITERS[format](membersOf(study, tally), filter, tally);
  const content = Readable.from(chunks, { objectMode: false });
  return { ...exportFile(study.name, format, content), tally };
}
