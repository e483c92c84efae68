import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import { archiveMutation, batchPageQuery } from "@/lib/api/client/batches";

interface Props {
  selected: ReadonlySet<string>;
  /** The list's query, without its page. */
  filter: Record<string, string>;
  total: number;
  isArchive: boolean;
  /** Null ends the selecting. */
  onChange: (selected: Set<string> | null) => void;
}

/** Archives the selected batches, or in the archive brings them back. */
export function SelectionBar({ selected, filter, total, isArchive, onChange }: Props): ReactNode {
  const client = useQueryClient();
  const archive = useMutation(archiveMutation);
  const selectAll = useMutation({
    mutationFn: () => client.fetchQuery({ ...batchPageQuery(filter), staleTime: 0 }),
    onSuccess: ({ batches }) => onChange(new Set(batches.map(({ id }) => id))),
  });
  const refused = archive.data?.refused ?? [];
  function act(): void {
    archive.mutate(
      { batches: [...selected], archived: !isArchive },
      {
        onSuccess: (result) =>
          onChange(result.refused.length > 0 ? new Set(result.refused.map(({ batch }) => batch)) : null),
      },
    );
  }
  return (
    <Card role="group" aria-label="Selection" className="sticky top-2 z-20 mb-4 grid gap-2 p-2 pl-4">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="mr-auto text-sm font-medium">
          {selected.size > 0
            ? `${count(selected.size, "batch", "batches")} selected`
            : "Click the batches to select them."}
        </p>
        <Button variant="ghost" disabled={total === 0} onClick={() => selectAll.mutate()}>
          Select all {total.toLocaleString("en")}
        </Button>
        <Button variant="primary" disabled={selected.size === 0 || archive.isPending} onClick={act}>
          {isArchive ? "Bring them back" : "Archive them"}
        </Button>
      </div>
      <Refusal error={archive.error ?? selectAll.error} />
      {refused.length > 0 && (
        <Notice tone="bad" title="These stay as they were" items={refused.map(({ message }) => message)} />
      )}
    </Card>
  );
}
