"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, CircleCheck } from "lucide-react";
import Link from "next/link";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Tone } from "@/components/ui/tone";
import { addressOf, useAddress } from "@/components/ui/use-address";
import { disagreementsQuery, type Disagreement } from "@/lib/api/client/team";
import { DisagreementCard } from "./disagreement-card";

const STATES: Record<Disagreement["state"], { label: string; tone: Tone }> = {
  disputed: { label: "Waits for you", tone: "warn" },
  split: { label: "Waits for a third vote, or you", tone: "neutral" },
  settled: { label: "Settled", tone: "good" },
};

function keyOf({ batch, images }: Disagreement): string {
  return `${batch.id}-${addressOf(images)}`;
}

function Queue({
  disagreements,
  onRuled,
}: {
  disagreements: Disagreement[];
  onRuled: (said: string) => void;
}): ReactNode {
  const address = useAddress();
  // Kept by key, so that the question stays on screen while others join the queue ahead of it.
  const [place, setPlace] = useState({ key: address.text("question"), index: 0 });
  const found = disagreements.findIndex((entry) => keyOf(entry) === place.key);
  const index = found >= 0 ? found : Math.min(place.index, disagreements.length - 1);
  const current = disagreements[index]!;
  const goTo = (to: number): void => setPlace({ key: keyOf(disagreements[to]!), index: to });
  if (found !== place.index) goTo(index);
  const share = useEffectEvent((question: string) => address.change({ question }));
  useEffect(() => share(place.key), [place.key]);
  const { label, tone } = STATES[current.state];
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-1">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex flex-wrap items-center gap-x-2">
            <h2 className="font-semibold wrap-anywhere">
              <Link href={`/batches/${current.batch.id}`} className="link">
                {current.batch.name}
              </Link>
            </h2>
            <Badge tone={tone}>{label}</Badge>
          </div>
          <p className="line-clamp-2 text-sm wrap-anywhere text-muted">{current.batch.brief}</p>
        </div>
        <div className="flex items-center gap-1 text-sm text-muted tabular-nums">
          <IconButton icon={ChevronLeft} label="Previous" disabled={index === 0} onClick={() => goTo(index - 1)} />
          {index + 1} of {disagreements.length}
          <IconButton
            icon={ChevronRight}
            label="Next"
            disabled={index === disagreements.length - 1}
            onClick={() => goTo(index + 1)}
          />
        </div>
      </div>
      <DisagreementCard key={keyOf(current)} disagreement={current} onRuled={onRuled} />
    </>
  );
}

/** The lead's queue, of one batch or of all that are not signed off. */
export function DisagreementsScreen({ batchId }: { batchId?: string }): ReactNode {
  const address = useAddress();
  const settled = address.text("show") === "settled";
  const [ruled, setRuled] = useState("");
  const query = useQuery(disagreementsQuery(batchId, settled));
  const counts = query.data?.counts;
  return (
    <>
      <PageHeader
        title="Disagreements"
        badges={
          <p role="status" className="text-sm wrap-anywhere text-muted">
            {ruled && `You ruled “${ruled}”. You can change it under Settled.`}
          </p>
        }
        actions={
          <>
            {batchId && (
              <LinkButton href="/disagreements" variant="ghost">
                All batches
              </LinkButton>
            )}
            <Button variant="ghost" aria-pressed={!settled} onClick={() => address.change({ show: "", question: "" })}>
              Open {counts && counts.disputed + counts.split}
            </Button>
            <Button
              variant="ghost"
              aria-pressed={settled}
              onClick={() => address.change({ show: "settled", question: "" })}
            >
              Settled {counts?.settled}
            </Button>
          </>
        }
      />
      <Loaded query={query}>
        {({ disagreements }) =>
          disagreements.length > 0 ? (
            <Queue key={String(settled)} disagreements={disagreements} onRuled={setRuled} />
          ) : (
            <EmptyState icon={CircleCheck} title={settled ? "None has been settled yet" : "Nothing waits for you"}>
              When a batch asks for agreement and reviewers differ, the question comes here with their votes and notes.
            </EmptyState>
          )
        }
      </Loaded>
    </>
  );
}
