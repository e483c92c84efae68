"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState, type ReactNode } from "react";
import { BatchBadges } from "@/components/batches/batch-badges";
import { Housekeeping } from "@/components/batches/housekeeping";
import { BriefLine } from "@/components/brief/brief";
import { ExportMenu } from "@/components/exchange/export-menu";
import { ImportDialog } from "@/components/exchange/import-dialog";
import { JudgeButton } from "@/components/judging/judge-button";
import { JudgeProgress } from "@/components/judging/judge-progress";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { batchQuery } from "@/lib/api/client/batches";
import { ApiError } from "@/lib/api/client/transport";
import type { Stage } from "@/lib/standing/stage";
import { BATCH_TABS } from "./batch-tabs";
import { PageHeader } from "./page-header";
import { StandingLine } from "./standing-line";
import { Tabs } from "./tabs";

const CLOSED_TO_THE_JUDGE: Stage[] = ["accepted", "rejected", "archived", "broken"];

function Gone(): ReactNode {
  return (
    <EmptyState
      as="h1"
      icon={SearchX}
      title="This batch is not here"
      actions={<LinkButton href="/">All batches</LinkButton>}
    >
      Its folder may have been moved away or deleted.
    </EmptyState>
  );
}

/** A batch's name, brief, standing and tabs, around the open tab. */
export function BatchFrame({ batchId, children }: { batchId: string; children: ReactNode }): ReactNode {
  const { data: batch, error, refetch } = useQuery(batchQuery(batchId));
  const pathname = usePathname();
  // A judge that rewrites verdict.json breaks the batch for a moment, which must not take away what is being typed.
  const [wasRead, setWasRead] = useState(false);
  if (batch?.error === null && !wasRead) setWasRead(true);
  const isGone = error instanceof ApiError && error.status === 404;
  if (!batch) {
    if (!error) return <LoadingState />;
    if (isGone) return <Gone />;
    return <ErrorState as="h1" title="This batch could not be loaded" error={error} onRetry={() => void refetch()} />;
  }
  // Once the goal is settled, or while the judge is at work, people may still answer what is open.
  const offersMore =
    batch.open > 0 && batch.stage !== "review" && batch.stage !== "archived" && !batch.readOnly && !batch.signoff;
  const isUncompared = batch.stage === "uncompared";
  const offersJudge = batch.error === null && !batch.readOnly && !CLOSED_TO_THE_JUDGE.includes(batch.stage);
  return (
    <>
      {isGone && <Gone />}
      {/* Only hidden, since a folder that is being moved comes back. */}
      <div hidden={isGone}>
        <PageHeader
          title={batch.name}
          badges={<BatchBadges batch={batch} />}
          description={batch.brief && <BriefLine text={batch.brief} />}
          actions={
            <>
              <Housekeeping batch={batch} />
              {wasRead && !batch.readOnly && !batch.signoff && <ImportDialog batchId={batchId} />}
              {batch.error === null && <ExportMenu batchId={batchId} />}
              {offersJudge && (
                <JudgeButton folder={batch} label={isUncompared ? "Judge" : "Judge more"} isDue={isUncompared} />
              )}
              {offersMore && <LinkButton href={`/batches/${batchId}/review`}>Answer more questions</LinkButton>}
            </>
          }
        />
        <JudgeProgress batchId={batchId} />
        {batch.error === null ? (
          // The ranking has it beside the winner.
          pathname !== `/batches/${batchId}` && (
            <StandingLine batch={batch} className="-mt-2 mb-3 flex flex-wrap items-center gap-x-4 gap-y-2" />
          )
        ) : (
          <Notice tone="bad" title={batch.headline} className="mb-4">
            {batch.error}
          </Notice>
        )}
        {wasRead && (
          <>
            <Tabs label="Batch" base={`/batches/${batchId}`} tabs={BATCH_TABS} />
            {children}
          </>
        )}
      </div>
    </>
  );
}
