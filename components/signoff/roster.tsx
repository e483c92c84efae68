import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useEditor, type Editable } from "@/components/fit/editable";
import { Button } from "@/components/ui/button";
import { Refusal } from "@/components/ui/form";
import { Pager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { Thumbnail } from "@/components/ui/thumbnail";
import { edits, rosterQuery, type Edit, type Roster as Images } from "@/lib/api/client/evidence";

const PAGE = 20;

interface Row {
  sha256: string;
  file: string;
  /** Null where the file is gone. */
  image: string | null;
  note: string;
  action: { label: string; edit: Edit } | null;
}

/** What needs the lead comes first. */
function rowsOf({ images, retired, newcomers }: Images): Row[] {
  const counting = images.map(({ sha256, file, image, missing, rank }) => ({
    ...{ sha256, file, image: missing ? null : image },
    note: missing ? "missing or changed" : rank ? `rank ${rank}` : "not compared",
    action: { label: "Retire", edit: edits.retire(sha256) },
  }));
  return [
    ...counting.filter(({ image }) => !image),
    ...newcomers.map((image) => ({
      ...image,
      note: "In the folder, not in the batch",
      action: { label: "Add", edit: edits.join(image.sha256) },
    })),
    ...counting.filter(({ image }) => image),
    ...retired.map((image) => ({
      ...image,
      note: `Retired by ${image.by}`,
      action: image.image ? { label: "Bring back", edit: edits.join(image.sha256) } : null,
    })),
  ];
}

/** Which images count. */
export function Roster({ editable }: { editable: Editable }): ReactNode {
  const editor = useEditor(editable);
  const [offset, setOffset] = useState(0);
  return (
    <Loaded query={useQuery(rosterQuery(editable.batchId))}>
      {(roster) => {
        const rows = rowsOf(roster);
        return (
          <>
            <p className="text-sm text-muted">
              {editable.evidence.locked === "signed-off"
                ? "Reopen the batch to add or retire images."
                : "A retired image’s comparisons no longer count. Nothing is deleted."}
            </p>
            <Refusal error={editor.error} className="mt-2" />
            <ul className="mt-1 -mb-2 divide-y text-sm">
              {rows.slice(offset, offset + PAGE).map(({ sha256, file, image, note, action }) => (
                <li key={sha256} className="flex items-center gap-3 py-2">
                  <Thumbnail src={image} alt="" cover />
                  <div className="min-w-0 flex-1">
                    <p className="font-medium wrap-anywhere">{file}</p>
                    <p className="text-xs text-muted">{note}</p>
                  </div>
                  {action && editable.canEdit && (
                    <Button
                      size="sm"
                      variant={image && action.label !== "Add" ? "ghost" : "secondary"}
                      aria-label={`${action.label} ${file}`}
                      onClick={() => editor.mutate(action.edit)}
                    >
                      {action.label}
                    </Button>
                  )}
                </li>
              ))}
            </ul>
            <Pager
              label="Pages of the batch’s images"
              offset={offset}
              size={PAGE}
              total={rows.length}
              onChange={setOffset}
            />
          </>
        );
      }}
    </Loaded>
  );
}
