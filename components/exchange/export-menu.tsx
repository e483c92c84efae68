"use client";

import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { exportUrl } from "@/lib/api/client/batches";
import { FILTERED_FORMATS, type ExportFormat } from "@/lib/contract/export-formats";

const ITEMS: [ExportFormat, name: string, extension: string, purpose: string][] = [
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
  const [open, setOpen] = useState(false);
  const [peopleOnly, setPeopleOnly] = useState(false);
  const offered = ITEMS.filter(([format]) => !peopleOnly || FILTERED_FORMATS.includes(format));
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Download /> Export
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title="Export">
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
                href={exportUrl(batchId, format, peopleOnly)}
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
