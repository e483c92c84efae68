import path from "node:path";
import type { Readable } from "node:stream";
import type { ExportFormat } from "../../contract/export-formats.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { portableName } from "../../folder/disk/file-names.ts";
import { VERDICT } from "../../folder/disk/work-files.ts";
import { verdictText } from "../../folder/results/save-verdict.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { planBatch, type BatchPlan } from "../../standing/batch-plan.ts";
import { labels, preferences } from "./json-lines.ts";
import { decisionsCsv, rankingCsv } from "./tables.ts";

export interface Export {
  /** A file name to save it under. */
  name: string;
  type: string;
  content: string | Readable;
}

interface Writer {
  /** What follows the batch's name. */
  ending: string;
  type: string;
  write(snapshot: Snapshot, batch: Batch, plan: () => Promise<BatchPlan>): string | Promise<string | Readable>;
}

const CSV = "text/csv; charset=utf-8";
const JSON_LINES = "application/x-ndjson; charset=utf-8";

// The last two are loaded when wanted, so that a table does not wait for sharp.
const WRITERS: Record<ExportFormat, Writer> = {
  verdict: { ending: "", type: "application/json", write: (snapshot, batch) => verdictText(batch, snapshot) },
  csv: { ending: "-ranking.csv", type: CSV, write: rankingCsv },
  decisions: { ending: "-decisions.csv", type: CSV, write: decisionsCsv },
  preferences: { ending: "-preferences.jsonl", type: JSON_LINES, write: preferences },
  labels: { ending: "-labels.jsonl", type: JSON_LINES, write: labels },
  bundle: {
    ending: ".zip",
    type: "application/zip",
    write: async (_snapshot, batch) => (await import("./bundle.ts")).bundle(batch),
  },
  report: {
    ending: "-report.html",
    type: "text/html; charset=utf-8",
    write: async (snapshot, _batch, plan) => {
      const [planned, { report }] = await Promise.all([plan(), import("./report/report.ts")]);
      return report(snapshot, planned);
    },
  },
};

/**
 * Covers every row that the batch has read, and changes nothing in it. A server gives its own `plan`, since its default
 * goal may not be in the folder.
 */
export async function exportBatch(
  batch: Batch,
  format: ExportFormat,
  plan = (): Promise<BatchPlan> => planBatch(batch),
): Promise<Export> {
  const { ending, type, write } = WRITERS[format];
  const stem = portableName(path.basename(batch.root));
  return {
    name: format === "verdict" ? VERDICT : stem + ending,
    type,
    content: await write(await batch.snapshot(), batch, plan),
  };
}
