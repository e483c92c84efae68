import Link from "next/link";
import type { ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Thumbnail } from "@/components/ui/thumbnail";
import { count, formatDay } from "@/components/ui/wording";
import type { BatchSummary } from "@/lib/api/client/batches";
import { BatchBadges } from "./batch-badges";
import { actionLink } from "./next-action";

const THUMBNAILS = 3;

interface Props {
  batch: BatchSummary;
  /** While batches are being selected, a click anywhere on the card does that. */
  selection: { isSelected: boolean; toggle: () => void } | null;
}

export function BatchCard({ batch, selection }: Props): ReactNode {
  const action = actionLink(batch);
  const facts = [
    formatDay(batch.created),
    count(batch.images, "image"),
    batch.warnings > 0 && count(batch.warnings, "warning"),
  ];
  return (
    <Card className="relative flex h-full flex-col overflow-hidden hover:border-line-strong">
      <div className="flex h-32 gap-px border-b bg-subtle">
        {(batch.thumbnails.length > 0 ? batch.thumbnails.slice(0, THUMBNAILS) : [null]).map((url) => (
          <Thumbnail key={url} src={url} alt="" cover pixelated={batch.kind === "pixel"} className="flex-1" />
        ))}
      </div>
      {selection && (
        <label className="absolute inset-0 z-10 cursor-pointer rounded-lg p-3 ring-ink ring-inset has-checked:ring-2">
          <input
            type="checkbox"
            aria-label={`Select ${batch.name}`}
            checked={selection.isSelected}
            onChange={selection.toggle}
            className="size-6 accent-ink"
          />
        </label>
      )}
      <div inert={selection !== null} className="flex flex-1 flex-col gap-1.5 p-4">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h2 className="mr-auto font-semibold wrap-anywhere">
            <Link href={`/batches/${batch.id}`} prefetch={false} className="rounded-xs after:absolute after:inset-0">
              {batch.name}
            </Link>
          </h2>
          <BatchBadges batch={batch} />
        </div>
        {batch.error === null ? (
          <p className="line-clamp-2 text-sm wrap-anywhere text-muted">
            {batch.brief ? <BriefLine text={batch.brief} /> : "No brief"}
          </p>
        ) : (
          <p className="line-clamp-3 text-sm wrap-anywhere text-bad">{batch.error}</p>
        )}
        <p className="text-sm">{batch.headline}</p>
        <div className="mt-auto flex items-center justify-between gap-3 pt-2.5">
          <p className="text-xs text-muted">{batch.error === null && facts.filter(Boolean).join(" · ")}</p>
          <LinkButton
            href={action.href}
            prefetch={false}
            variant={action.isDue ? "primary" : "secondary"}
            aria-label={`${action.label}: ${batch.name}`}
            className="relative"
          >
            {action.label}
          </LinkButton>
        </div>
      </div>
    </Card>
  );
}
