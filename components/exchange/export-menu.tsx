"use client";

import type { ReactNode } from "react";
import { exportUrl } from "@/lib/api/client/batches";
import type { ExportFormat } from "@/lib/contract/export-formats";
import { ExportDialog, type ExportItem } from "./export-dialog";

const ITEMS: ExportItem<ExportFormat>[] = [
  ["verdict", "Verdict", "json", "What other programs read"],
  ["report", "Report", "html", "With pictures, for someone with no account"],
  ["bundle", "Bundle", "zip", "The whole batch, to verify anywhere"],
  ["csv", "Ranking", "csv", "A row for each image"],
  ["decisions", "Decisions", "csv", "A row for each ruling"],
  ["preferences", "Preferences", "jsonl", "Chosen and rejected, for training"],
  ["parquet", "Training data", "parquet", "The same pairs with their images inside"],
  ["labels", "Labels", "jsonl", "People’s picks, to measure the judge by"],
];

export function ExportMenu({ batchId }: { batchId: string }): ReactNode {
  return <ExportDialog items={ITEMS} urlOf={(format, peopleOnly) => exportUrl(batchId, format, peopleOnly)} />;
}
