"use client";

import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useState, type ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";
import { StudyCards } from "@/components/leaderboard/study-cards";
import { PageHeader } from "@/components/shell/page-header";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchesQuery, batchPageQuery, type BatchSummary } from "@/lib/api/client/batches";
import { studiesQuery } from "@/lib/api/client/leaderboard";

const PAGE = 50;

function isDue({ state, readOnly }: BatchSummary): boolean {
  return state === "open" && !readOnly;
}

function Row({ batch }: { batch: BatchSummary }): ReactNode {
  const takesVotes = isDue(batch) || (batch.state === "ready" && batch.open > 0 && !batch.readOnly);
  const closed = batch.error ? "Cannot be read" : batch.signoff ? "Signed off" : batch.readOnly ? "Read-only" : "Done";
  return (
    <li className="flex items-center gap-4 px-4 py-3">
      <div className="min-w-0 flex-1">
        <h2 className="font-semibold wrap-anywhere">{batch.name}</h2>
        {batch.brief && (
          <p className="line-clamp-2 text-sm wrap-anywhere text-muted">
            <BriefLine text={batch.brief} />
          </p>
        )}
        <p className="mt-1 text-sm">{batch.headline}</p>
      </div>
      {takesVotes ? (
        <LinkButton href={`/batches/${batch.id}/review`} prefetch={false} aria-label={`Review ${batch.name}`}>
          Review
        </LinkButton>
      ) : (
        <Badge>{closed}</Badge>
      )}
    </li>
  );
}

/** A reviewer's batches, or the one that a link named. There are no pictures, since tasks are blind. */
export function GivenBatches({ only }: { only?: string }): ReactNode {
  const query = useQuery(only ? batchesQuery() : batchPageQuery({ studies: "false" }));
  const { studies = [] } = useQuery({ ...studiesQuery, enabled: !only }).data ?? {};
  const [limit, setLimit] = useState(PAGE);
  const batches = query.data?.batches.filter(({ id }) => !only || id === only) ?? [];
  const due = batches.filter(isDue);
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title="Your batches"
        description={batches.length > 0 && `${count(batches.length, "batch", "batches")}, ${due.length} to review`}
        actions={
          due.length > 0 &&
          !only && (
            <LinkButton href="/review" variant="primary">
              Start reviewing
            </LinkButton>
          )
        }
      />
      {!only && <StudyCards studies={studies} />}
      <Loaded query={query}>
        {() =>
          batches.length === 0 ? (
            (only || studies.length === 0) && (
              <EmptyState icon={Inbox} title={only ? "This batch is not given to you" : "No batch is given to you yet"}>
                When a lead gives you {only ? "it" : "one"}, it appears here.
              </EmptyState>
            )
          ) : (
            <Card>
              <ul className="divide-y">
                {[...due, ...batches.filter((batch) => !isDue(batch))].slice(0, limit).map((batch) => (
                  <Row key={batch.id} batch={batch} />
                ))}
              </ul>
            </Card>
          )
        }
      </Loaded>
      {batches.length > limit && (
        <Button className="mt-6" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </div>
  );
}
