import path from "node:path";
import { Readable } from "node:stream";
import type { ExportFormat } from "../../contract/export-formats.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { verdictText } from "../../folder/results/save-verdict.ts";
import { planBatch, type BatchPlan } from "../../standing/batch-plan.ts";
import { assertFilterFits, exportFile, type Export } from "./export-files.ts";
import { jsonLines, labelRows, preferenceRows } from "./json-lines.ts";
import { memberOf, type Member } from "./member.ts";
import type { ExportFilter } from "./preferences.ts";
import { csvOf, DECISIONS, RANKING } from "./tables.ts";
import type { Tally } from "./tally.ts";

interface ExportOptions extends ExportFilter {
  /** A server gives its own, since its default goal may not be in the folder. */
  plan?: () => Promise<BatchPlan>;
  /** Follows a Parquet file as it is written. */
  tally?: Tally;
}

type Writer = (member: Member, batch: Batch, options: ExportOptions) => string | Promise<string | Readable>;

// The last three are loaded when wanted, so that a table does not wait for sharp.
const WRITERS: Record<ExportFormat, Writer> = {
  verdict: ({ snapshot }, batch) => verdictText(batch, snapshot),
  csv: ({ snapshot }) => csvOf(RANKING, snapshot),
  decisions: ({ snapshot }) => csvOf(DECISIONS, snapshot),
  preferences: async (member, _batch, filter) => jsonLines(await preferenceRows(member, filter)),
  labels: (member) => jsonLines(labelRows(member)),
  parquet: async (member, _batch, { tally = { rows: 0, leftOut: [] }, ...filter }) =>
    Readable.from((await import("./parquet.ts")).parquet([member], filter, tally), { objectMode: false }),
  bundle: async (_member, batch) => (await import("./bundle.ts")).bundle(batch),
  report: async ({ snapshot }, batch, { plan = () => planBatch(batch) }) => {
    const [planned, { report }] = await Promise.all([plan(), import("./report/report.ts")]);
    return report(batch, snapshot, planned);
  },
};

/** Covers every row that the batch has read, and changes nothing in it. */
export async function exportBatch(batch: Batch, format: ExportFormat, options: ExportOptions = {}): Promise<Export> {
  assertFilterFits(format, options);
  const member = await memberOf(batch, path.basename(batch.root));
  return exportFile(member.name, format, await WRITERS[format](member, batch, options));
}
