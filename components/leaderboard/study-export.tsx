import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { studyExportUrl } from "@/lib/api/client/leaderboard";
import { FILTERED_FORMATS, type StudyFormat } from "@/lib/contract/export-formats";

const ITEMS: [StudyFormat, name: string, extension: string, purpose: string][] = [
  ["report", "Report", "html", "The leaderboard, for someone with no account"],
  ["csv", "Rankings", "csv", "A row for each image"],
  ["parquet", "Training data", "parquet", "Chosen and rejected, with the images inside"],
  ["preferences", "Preferences", "jsonl", "The same pairs, by file name"],
];

export function StudyExport({ folder }: { folder: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const [peopleOnly, setPeopleOnly] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Download /> Export
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title="Export"
        description="Each file has the whole study, whatever is filtered here."
      >
        <ul className="-mx-2.5 mb-3">
          {ITEMS.map(([format, name, extension, purpose]) => (
            <li key={format}>
              <a
                href={studyExportUrl(folder, format, peopleOnly && FILTERED_FORMATS.includes(format))}
                download
                className="block rounded-md px-2.5 py-2 text-sm hover:bg-subtle"
              >
                <span className="flex items-baseline justify-between font-medium">
                  {name} <span className="font-mono text-xs font-normal text-muted">.{extension}</span>
                </span>
                <span className="block text-muted">{purpose}</span>
              </a>
            </li>
          ))}
        </ul>
        <Checkbox
          label="For training, only people’s rulings, which a study’s answers are not"
          checked={peopleOnly}
          onChange={({ target }) => setPeopleOnly(target.checked)}
        />
      </Dialog>
    </>
  );
}
