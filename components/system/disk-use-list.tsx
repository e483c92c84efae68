"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { clearMutation, diskUseQuery, type Clearable, type DiskUse } from "@/lib/api/client/system";
import { formatBytes } from "@/lib/contract/wording/format-bytes";

type Row = { name: string; about: string } & (
  | { key: "served" | "data"; is: "whole" }
  | { key: "archived" | "copies"; is: "part" }
  | { key: Clearable; is: "clearable" }
);

const ROWS: Row[] = [
  { key: "served", is: "whole", name: "Served folders", about: "Images, and each batch’s records." },
  {
    key: "archived",
    is: "part",
    name: "Archived batches",
    about: "One that was uploaded or pushed can be deleted on its own page.",
  },
  {
    key: "uploads",
    is: "clearable",
    name: "Unfinished uploads",
    about: "Uploads and pushes that were cut off over a day ago.",
  },
  { key: "data", is: "whole", name: "Data directory", about: "The caches, and the database if it is SQLite." },
  {
    key: "copies",
    is: "part",
    name: "Earlier databases",
    about: "Kept by upgrades and restores. Delete them on the server once you will not go back.",
  },
  {
    key: "renditions",
    is: "clearable",
    name: "Prepared images",
    about: "They are made again when somebody looks. Those used in the last minute stay.",
  },
  {
    key: "results",
    is: "clearable",
    name: "Saved rankings",
    about: "Without them, a large batch takes longer to open once.",
  },
];

function sizeIn({ bytes, complete }: DiskUse["served"]): string {
  return `${complete ? "" : "at least "}${formatBytes(bytes)}`;
}

export function DiskUseList(): ReactNode {
  const clear = useMutation(clearMutation);
  return (
    <Loaded query={useQuery(diskUseQuery)}>
      {(use) => (
        <div className="grid grid-cols-1 gap-3">
          <Card>
            <ul className="divide-y text-sm">
              {ROWS.map((row) => (
                <li key={row.key} className={clsx("flex items-center gap-3 p-4", row.is !== "whole" && "pl-8")}>
                  <div className="min-w-0 flex-1">
                    <p className={row.is === "whole" ? "font-semibold" : "font-medium"}>{row.name}</p>
                    <p className="text-muted">{row.about}</p>
                  </div>
                  <div className="flex flex-col items-end gap-x-3 gap-y-1 sm:flex-row-reverse sm:items-center">
                    <span className="text-right tabular-nums sm:min-w-16">{sizeIn(use[row.key])}</span>
                    {row.is === "clearable" && use[row.key].bytes > 0 && (
                      <Button
                        size="sm"
                        aria-label={`Clear ${row.name.toLowerCase()}`}
                        disabled={clear.isPending}
                        onClick={() => clear.mutate(row.key)}
                      >
                        Clear
                      </Button>
                    )}
                  </div>
                </li>
              ))}
            </ul>
          </Card>
          {clear.error && <Notice tone="bad">{clear.error.message}</Notice>}
          {clear.data?.bytes === 0 && <Notice>Nothing was cleared, since all of it is in use.</Notice>}
          {!!clear.data?.bytes && <Notice tone="good">Cleared {formatBytes(clear.data.bytes)}.</Notice>}
        </div>
      )}
    </Loaded>
  );
}
