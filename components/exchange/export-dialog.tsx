import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { FILTERED_FORMATS, type ExportFormat } from "@/lib/contract/export-formats";

export type ExportItem<Format> = [Format, name: string, extension: string, purpose: string];

interface Props<Format> {
  items: ExportItem<Format>[];
  urlOf: (format: Format, peopleOnly: boolean) => string;
  description?: string;
}

/** A button that opens the list of a batch's or a study's downloads. */
export function ExportDialog<Format extends ExportFormat>({ items, urlOf, description }: Props<Format>): ReactNode {
  const [open, setOpen] = useState(false);
  const [peopleOnly, setPeopleOnly] = useState(false);
  const offered = items.filter(([format]) => !peopleOnly || FILTERED_FORMATS.includes(format));
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Download /> Export
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title="Export" description={description}>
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
                href={urlOf(format, peopleOnly)}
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
