"use client";

import { useQuery } from "@tanstack/react-query";
import { FolderSearch } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AddBatch } from "@/components/exchange/add-batch";
import { PlainFolders } from "@/components/goal/plain-folders";
import { PageHeader } from "@/components/shell/page-header";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchesQuery, type BatchSummary } from "@/lib/api/client/batches";
import { BatchCard } from "./batch-card";

const PAGE = 60;

export function BatchesScreen(): ReactNode {
  const query = useQuery(batchesQuery());
  const batches = query.data?.batches;
  const open = batches?.filter(({ state }) => state === "open").length;
  return (
    <>
      <PageHeader
        title="Batches"
        description={batches && `${count(batches.length, "batch", "batches")}, ${open} to review`}
        actions={<><AddBatch />
{batches?.some(({ state, readOnly }) => state === "open" && !readOnly) && (<LinkButton href="/review" variant="primary">Review</LinkButton>)}</>}
      />
      <Loaded query={query}>{(list) => <BatchGrid batches={list.batches} />}</Loaded>
      {batches && batches.length <= PAGE && <PlainFolders />}
    </>
  );
}

function BatchGrid({ batches }: { batches: BatchSummary[] }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  if (batches.length === 0) {
    return (
      <EmptyState icon={FolderSearch} title="No batches here">
        A batch is a folder of images with the judge’s work beside them, usually in artwright/. None was found under the
        folders being served.
      </EmptyState>
    );
  }
  return (
    <>
      <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {batches.slice(0, limit).map((batch) => (
          <li key={batch.id}>
            <BatchCard batch={batch} />
          </li>
        ))}
      </ul>
      {batches.length > limit && (
        <Button className="mt-6" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}
