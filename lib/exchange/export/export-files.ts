import type { Readable } from "node:stream";
import { TiebreakError } from "../../contract/error.ts";
import { FILTERED_FORMATS, type ExportFormat } from "../../contract/export-formats.ts";
import { portableName } from "../../folder/disk/file-names.ts";
import { VERDICT } from "../../folder/disk/work-files.ts";
import type { ExportFilter } from "./preferences.ts";

export interface Export {
  /** A file name to save it under. */
  name: string;
  type: string;
  content: string | Readable;
}

const CSV = "text/csv; charset=utf-8";
const JSON_LINES = "application/x-ndjson; charset=utf-8";

/** What follows the name of the batch or the study, and the media type. */
const FILES: Record<ExportFormat, [ending: string, type: string]> = {
  verdict: ["", "application/json"],
  csv: ["-ranking.csv", CSV],
  decisions: ["-decisions.csv", CSV],
  preferences: ["-preferences.jsonl", JSON_LINES],
  labels: ["-labels.jsonl", JSON_LINES],
  parquet: [".parquet", "application/vnd.apache.parquet"],
  bundle: [".zip", "application/zip"],
  report: ["-report.html", "text/html; charset=utf-8"],
};

export function exportFile(stem: string, format: ExportFormat, content: Export["content"]): Export {
  const [ending, type] = FILES[format];
  return { name: format === "verdict" ? VERDICT : portableName(stem) + ending, type, content };
}

/** A filter that a format ignored would pass the judge's results off as people's. */
export function assertFilterFits(format: ExportFormat, { peopleOnly }: ExportFilter): void {
  if (!peopleOnly || FILTERED_FORMATS.includes(format)) return;
  const message = `only ${FILTERED_FORMATS.join(", ")} can be limited to people's rulings, and not ${format}`;
  throw new TiebreakError("invalid", "invalid-filter", message);
}
