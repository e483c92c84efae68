"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { BatchBadges } from "@/components/batches/batch-badges";
import { ExportMenu } from "@/components/exchange/export-menu";
import { ImportDialog } from "@/components/exchange/import-dialog";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchQuery } from "@/lib/api/client/batches";
import { BATCH_TABS } from "./batch-tabs";
import { PageHeader } from "./page-header";
import { Tabs } from "./tabs";

/** A batch's name, brief and tabs, around the open tab. */
export function BatchFrame({ batchId, children }: { batchId: string; children: ReactNode }): ReactNode {
  const { data: batch, error, refetch } = useQuery(batchQuery(batchId));
  // A judge that rewrites verdict.json breaks the batch for a moment, which must not take away what is being typed.
  const [wasRead, setWasRead] = useState(false);
  if (batch?.error === null && !wasRead) setWasRead(true);
  if (!batch) {
    if (!error) return <LoadingState />;
    return <ErrorState as="h1" title="This batch could not be loaded" error={error} onRetry={() => void refetch()} />;
  }
  const takesVotes = batch.open > 0 && !batch.readOnly && batch.state !== "signed-off";
  return (
    <>
      <PageHeader
        title={batch.name}
        badges={<BatchBadges batch={batch} />}
        description={batch.brief}
        actions={
          <>
            {wasRead && !batch.readOnly && !batch.signoff && <ImportDialog batchId={batchId} />}
            {batch.error === null && <ExportMenu batchId={batchId} />}
            {takesVotes && (
              <LinkButton
                href={`/batches/${batchId}/review`}
                variant={batch.state === "open" ? "primary" : "secondary"}
              >
                Review {count(batch.open, "question")}
              </LinkButton>
            )}
          </>
        }
      />
      {batch.error !== null && (
        <Notice tone="bad" title="This batch cannot be read" className="mb-4">
          {batch.error}
        </Notice>
      )}
      {wasRead && (
        <>
          <Tabs label="Batch" base={`/batches/${batchId}`} tabs={BATCH_TABS} />
          {children}
        </>
      )}
    </>
  );
}
