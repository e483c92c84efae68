"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ImageOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ImageLink } from "@/components/ranking/links";
import { AuditLink } from "@/components/settings/audit-link";
import { Card } from "@/components/ui/card";
import { FileName } from "@/components/ui/file-name";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName } from "@/components/ui/wording";
import { positionNames } from "@/components/viewer/panes";
import { Viewer } from "@/components/viewer/viewer";
import { batchQuery, type BatchSummary } from "@/lib/api/client/batches";
import { pairQuery, type PairHistory } from "@/lib/api/client/pairs";
import { gameSentence } from "./game-wording";
import { History } from "./history";
import { RulingBar } from "./ruling-bar";

function whyClosed(batch: BatchSummary | undefined, { left, right, result }: PairHistory): string | null {
  if (batch?.signoff) return "This batch is signed off. Reopen it to rule.";
  if (batch?.readOnly) return "This batch’s folder is read-only, so no ruling could be saved.";
  if (result === "unknown")
    return "This folder has a verdict but no pairs.jsonl, so only the pairs that the judge left open can be decided.";
  return left.retired || right.retired ? "One of these images is retired, so this comparison does not count." : null;
}

function Comparison({ batchId, pair }: { batchId: string; pair: PairHistory }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const [shown, setShown] = useState(false);
  const [stacked, setStacked] = useState(false);
  const sides = [pair.left, pair.right];
  const unshowable = sides.find(({ size }) => !size);
  const closed = whyClosed(batch, pair);
  return (
    <div className="grid grid-cols-1 gap-3">
      <h2 aria-live="polite" className="text-lg font-semibold wrap-anywhere">
        {gameSentence(pair, pair.left, pair.right)}
      </h2>
      {closed && <Notice>{closed}</Notice>}
      <Card className="overflow-hidden">
        <Viewer
          images={unshowable ? [] : sides.map(({ image, size }) => ({ url: image, ...size! }))}
          marks={sides.map((side) => (
            <ImageLink key={side.sha256} image={side} className="link min-w-0 py-1 font-normal">
              <FileName name={baseName(side.file)} />
            </ImageLink>
          ))}
          kind={batch?.kind}
          onShownChange={setShown}
          onStackedChange={setStacked}
          className="h-[max(22rem,100dvh-28rem)]"
        >
          {unshowable && (
            <EmptyState icon={ImageOff} as="h3" title="This pair cannot be shown">
              {unshowable.file} is missing, has changed or cannot be read, so the pair takes no ruling.
            </EmptyState>
          )}
        </Viewer>
        <RulingBar batchId={batchId} pair={pair} places={positionNames(2, stacked)} enabled={shown && !closed} />
      </Card>
    </div>
  );
}

export function PairScreen({ batchId, left, right }: Record<"batchId" | "left" | "right", string>): ReactNode {
  const query = useQuery(pairQuery(batchId, left, right));
  return (
    <Loaded query={query}>
      {(pair) => {
        const composites = Object.entries(pair.composites).filter(([, url]) => url);
        return (
          <div className="grid grid-cols-1 gap-8">
            <Comparison batchId={batchId} pair={pair} />
            <div
              className={clsx("grid grid-cols-1 gap-6", composites.length > 0 && "md:grid-cols-[minmax(0,1fr)_20rem]")}
            >
              <Section title="History" actions={<AuditLink batchId={batchId} images={[left, right]} />}>
                <History pair={pair} />
              </Section>
              {composites.length > 0 && (
                <Section title="What the judge saw">
                  {composites.map(([order, url]) => (
                    <a key={order} href={url!} className="mb-3 block rounded-md text-xs text-muted">
                      <Thumbnail src={url} alt="" size="view" className="mb-1 aspect-2/1 rounded-md" />
                      Order {order}
                    </a>
                  ))}
                </Section>
              )}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
