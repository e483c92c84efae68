"use client";

import { Menu } from "@base-ui/react/menu";
import { ChevronDown, Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { exportUrl } from "@/lib/api/client/batches";
import type { ExportFormat } from "@/lib/contract/export-formats";

const ITEMS: [ExportFormat, name: string, extension: string, purpose: string][] = [
  ["verdict", "Verdict", "json", "What other programs read"],
  ["report", "Report", "html", "With pictures, for someone with no account"],
  ["bundle", "Bundle", "zip", "The whole batch, to verify anywhere"],
  ["csv", "Ranking", "csv", "A row for each image"],
  ["decisions", "Decisions", "csv", "A row for each ruling"],
  ["preferences", "Preferences", "jsonl", "Chosen and rejected, for training"],
  ["labels", "Labels", "jsonl", "People’s picks, to measure the judge by"],
];

export function ExportMenu({ batchId }: { batchId: string }): ReactNode {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className={buttonClass({})}>
        <Download /> Export <ChevronDown className="text-muted" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner sideOffset={6} align="end" collisionPadding={12} className="z-20">
          <Menu.Popup className="max-h-(--available-height) w-76 overflow-y-auto rounded-lg border bg-surface p-1 shadow-popup outline-none">
            {ITEMS.map(([format, name, extension, purpose]) => (
              <Menu.LinkItem
                key={format}
                href={exportUrl(batchId, format)}
                download
                closeOnClick
                className="block rounded-md px-2.5 py-1.5 text-sm -outline-offset-2 data-highlighted:bg-subtle"
              >
                <span className="flex justify-between font-medium">
                  {name} <span className="font-mono text-xs font-normal text-muted">.{extension}</span>
                </span>
                <span className="block text-xs text-muted">{purpose}</span>
              </Menu.LinkItem>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
