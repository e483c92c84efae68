"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { BatchBadges } from "@/components/batches/batch-badges";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchQuery } from "@/lib/api/client/batches";
import { BATCH_TABS } from "./batch-tabs";
import { PageHeader } from "./page-header";

/** A batch's name, brief and tabs, around the open tab. */
export function BatchFrame({ batchId, children }: { batchId: string; children: ReactNode }): ReactNode {
  const { data: batch, error, refetch } = useQuery(batchQuery(batchId));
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
          takesVotes && (
            <LinkButton href={`/batches/${batchId}/review`} variant={batch.state === "open" ? "primary" : "secondary"}>
              Review {count(batch.open, "question")}
            </LinkButton>
          )
        }
      />
      {batch.error === null ? (
        <>
          <Tabs batchId={batchId} />
          {children}
        </>
      ) : (
        <Notice tone="bad" title="This batch cannot be read">
          {batch.error}
        </Notice>
      )}
    </>
  );
}

function Tabs({ batchId }: { batchId: string }): ReactNode {
  const base = `/batches/${batchId}`;
  const pathname = usePathname();
  const current = BATCH_TABS.findLast(({ path }) => pathname.startsWith(base + path));
  return (
    <nav aria-label="Batch" className="mb-6 flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
      {BATCH_TABS.map((tab) => (
        <Link
          key={tab.path}
          href={base + tab.path}
          aria-current={tab === current ? "page" : undefined}
          className="border-b-2 border-transparent py-2 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
