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
  const offered = ITEMS.filter(([format]) => !peopleOnly || FILTERED_FORMATS.includes(format));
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
        <Checkbox
          label="Only the pairs that people decided"
          checked={peopleOnly}
          onChange={({ target }) => setPeopleOnly(target.checked)}
          className="mb-2 border-b pb-3"
        />
        <ul className="-mx-2.5 -mb-2">
          {offered.map(([format, name, extension, purpose]) => (
            <li key={format}>
              <a
                href={studyExportUrl(folder, format, peopleOnly)}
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
      </Dialog>
    </>
  );
}
