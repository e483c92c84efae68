import { Folder, FolderUp, Images, Sheet, X } from "lucide-react";
import clsx from "clsx";
import { useRef, type ChangeEvent, type ReactNode } from "react";
import { pickedFiles } from "@/components/exchange/dropped-files";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/wording";
import type { PickedFile } from "@/lib/api/client/exchange";
import { contentsBesideImages, imageCountOf, type Chosen } from "./chosen-files";

const ICONS = { folder: Folder, table: Sheet, images: Images };
const PARTS_LISTED = 6;

function describe(entry: Chosen): string {
  if (entry.kind === "table") return "the table of prompts";
  const parts = contentsBesideImages(entry);
  const listed = parts.slice(0, PARTS_LISTED).join(", ") + (parts.length > PARTS_LISTED ? ", …" : "");
  return count(imageCountOf(entry), "image") + (listed && ` · ${listed}`);
}

interface Props {
  chosen: readonly Chosen[];
  isHeldOver: boolean;
  onPick: (files: PickedFile[]) => void;
  onRemove: (entry: Chosen) => void;
}

/** The drop zone, with what was chosen so far. */
export function ChosenList({ chosen, isHeldOver, onPick, onRemove }: Props): ReactNode {
  const folder = useRef<HTMLInputElement>(null);
  const table = useRef<HTMLInputElement>(null);
  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    onPick(pickedFiles(target.files));
    // Or choosing the same one again would be no change.
    target.value = "";
  }
  return (
    <div
      className={clsx(
        "grid grid-cols-1 gap-3 rounded-lg border border-dashed p-4",
        isHeldOver ? "border-accent bg-accent-soft" : "border-line-strong",
      )}
    >
      {chosen.length === 0 && (
        <p className="grid justify-items-center gap-2 pt-2 font-medium">
          <FolderUp className="size-6! text-muted" /> Drop the folders here
        </p>
      )}
      <ul aria-label="Chosen" className="divide-y empty:hidden">
        {chosen.map((entry) => {
          const Icon = ICONS[entry.kind];
          return (
            <li key={entry.kind + entry.name} className="flex items-center gap-2.5 py-1 text-sm">
              <Icon className="text-muted" />
              <p className="min-w-0 flex-1 wrap-anywhere">
                <span className="mr-1 font-medium">{entry.name}</span>{" "}
                <span className="text-muted">{describe(entry)}</span>
              </p>
              <Button variant="ghost" size="icon" aria-label={`Remove ${entry.name}`} onClick={() => onRemove(entry)}>
                <X />
              </Button>
            </li>
          );
        })}
      </ul>
      <div className="flex flex-wrap justify-center gap-2">
        <Button onClick={() => folder.current?.click()}>Add a folder</Button>
        <Button onClick={() => table.current?.click()}>Add a table of prompts</Button>
      </div>
      <input ref={folder} type="file" hidden onChange={pick} {...{ webkitdirectory: "" }} />
      <input ref={table} type="file" hidden accept=".csv,.tsv,.txt,.md,.json,.jsonl" onChange={pick} />
    </div>
  );
}
