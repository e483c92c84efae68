import type { ReactNode } from "react";
import { ExportDialog, type ExportItem } from "@/components/exchange/export-dialog";
import { studyExportUrl } from "@/lib/api/client/leaderboard";
import type { StudyFormat } from "@/lib/contract/export-formats";

const ITEMS: ExportItem<StudyFormat>[] = [
  ["report", "Report", "html", "The leaderboard, for someone with no account"],
  ["csv", "Rankings", "csv", "A row for each image"],
  ["parquet", "Training data", "parquet", "Chosen and rejected, with the images inside"],
  ["preferences", "Preferences", "jsonl", "The same pairs, by file name"],
];

export function StudyExport({ folder }: { folder: string }): ReactNode {
  return (
    <ExportDialog
      items={ITEMS}
      urlOf={(format, peopleOnly) => studyExportUrl(folder, format, peopleOnly)}
      description="Each file has the whole study, whatever is filtered here."
    />
  );
}
