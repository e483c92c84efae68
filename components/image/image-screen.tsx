"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { BatchLink, ImageLink } from "@/components/ranking/links";
import { RankInterval } from "@/components/ranking/rank-interval";
import { chance, record, span } from "@/components/ranking/wording";
import { AuditLink } from "@/components/settings/audit-link";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Viewer } from "@/components/viewer/viewer";
import { batchQuery } from "@/lib/api/client/batches";
import { certaintyQuery, imageRecordQuery, type ImageRecord } from "@/lib/api/client/ranking";
import { Fit, ImageFixes } from "./fit-and-fixes";
import { Games } from "./games";
import { TagList } from "./tag-list";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-2 p-3.5 text-sm wrap-anywhere">
      <h3 className="text-base font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function Standing({ batchId, image: { rank, standing, sha256 } }: { batchId: string; image: ImageRecord }): ReactNode {
  const { data: certainty, error } = useQuery(certaintyQuery(batchId));
  const lacking = certainty || error ? "unknown" : "…";
  const sure = certainty?.images.find((image) => image.sha256 === sha256);
  if (!rank || !standing) return <Part title="Not ranked">It is retired, or in no pair.</Part>;
  const facts = {
    Comparisons: record(standing),
    Strength: standing.strength.toFixed(3),
    ...(standing.judgeRank !== rank && { "By the judge alone": `rank ${standing.judgeRank}` }),
    "Chance of being best": sure ? chance(sure.best) : lacking,
    "Likely rank": sure ? span(sure.interval) : lacking,
  };
  return (
    <Part title={`Rank ${rank} of ${standing.of}`}>
      <dl className="grid gap-1 tabular-nums">
        {Object.entries(facts).map(([label, value]) => (
          <div key={label} className="flex justify-between gap-3">
            <dt className="shrink-0 text-muted">{label}</dt>
            <dd className="text-right">{value}</dd>
          </div>
        ))}
      </dl>
      <RankInterval rank={rank} interval={sure?.interval ?? [rank, rank]} of={standing.of} />
    </Part>
  );
}

function Heading({ image: { file, retired, above, below } }: { image: ImageRecord }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      <h2 className="text-lg font-semibold wrap-anywhere">{file}</h2>
      {retired && <Badge tone="warn">Retired</Badge>}
      <nav aria-label="Neighbours in the ranking" className="ml-auto flex gap-2">
        {above && (
          <ImageLink image={above} className={buttonClass({ size: "sm" })}>
            <ChevronLeft /> Rank {above.rank}
          </ImageLink>
        )}
        {below && (
          <ImageLink image={below} className={buttonClass({ size: "sm" })}>
            Rank {below.rank} <ChevronRight />
          </ImageLink>
        )}
      </nav>
    </div>
  );
}

export function ImageScreen({ batchId, sha256 }: { batchId: string; sha256: string }): ReactNode {
  const query = useQuery(imageRecordQuery(batchId, sha256));
  const { data: batch } = useQuery(batchQuery(batchId));
  return (
    <Loaded query={query}>
      {(image) => (
        <div className="grid grid-cols-1 gap-3">
          <Heading image={image} />
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem] lg:grid-rows-[auto_1fr]">
            <Card className="overflow-hidden">
              <Viewer
                images={image.size ? [{ url: image.image, ...image.size }] : []}
                labels={[image.size ? `${image.size.width} × ${image.size.height} px` : ""]}
                kind={batch?.kind}
                className="h-96 sm:h-136"
              >
                {!image.size && (
                  <EmptyState icon={ImageOff} as="h3" title="This image cannot be shown">
                    Its file is missing, has changed or cannot be read.
                  </EmptyState>
                )}
              </Viewer>
            </Card>
            <Card className="divide-y lg:row-span-2">
              <Standing batchId={batchId} image={image} />
              {Object.keys({ ...image.tags, ...image.batchTags }).length > 0 && (
                <Part title="Tags">
                  <TagList tags={{ ...image.batchTags, ...image.tags }} brief={batch?.brief} />
                </Part>
              )}
              <Part title="Fit">
                <Fit fit={image.fit} />
              </Part>
              <Part title="Fixes">
                <ImageFixes fixes={image.fixes} />
              </Part>
              <div className="p-3.5">
                <BatchLink path={`/fit?image=${image.sha256}`} className={buttonClass({ size: "sm" })}>
                  Edit fit and fixes
                </BatchLink>
              </div>
            </Card>
            <Section
              title="Comparisons"
              description={image.caveat}
              actions={<AuditLink batchId={batchId} images={[sha256]} />}
              className="mt-3"
            >
              <Games image={image} />
            </Section>
          </div>
        </div>
      )}
    </Loaded>
  );
}
