import { memo, type ReactNode } from "react";
import { FitBadge } from "@/components/fit/fit-badge";
import { Badge } from "@/components/ui/badge";
import { FileName } from "@/components/ui/file-name";
import type { ImageCertainty, RankingRow } from "@/lib/api/client/ranking";
import { ImageLink, Picture } from "./links";
import { Move } from "./move";
import { RankInterval } from "./rank-interval";
import { chance, record, span } from "./wording";

interface Props {
  row: RankingRow;
  /** The number of ranks. */
  of: number;
  hasFigures: boolean;
  sure: ImageCertainty | undefined;
  /** Whether the batch has groups that never met. */
  isSplit: boolean;
}

/** Remembered, since scrolling draws the list again for each row that comes into view. */
export const Row = memo(function Row({ row, of, hasFigures, sure, isSplit }: Props): ReactNode {
  // The chance of beating an image of strength 1. Strengths themselves would leave all bars but the first too short.
  const bar = row.strength / (row.strength + 1);
  return (
    <ImageLink
      image={row}
      className="flex items-center gap-2.5 p-2 pr-3 -outline-offset-2 hover:bg-canvas sm:gap-4 sm:pr-4"
    >
      <span className="grid min-w-6 shrink-0 justify-items-center sm:min-w-10">
        <span className="font-semibold tabular-nums sm:text-lg">{row.rank}</span>
        <Move rank={row.rank} judgeRank={row.judge_rank} />
      </span>
      <Picture image={row} className="aspect-4/3 w-22 rounded-md sm:-ml-2 sm:w-30" />
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-0.5 sm:gap-1">
        <div className="flex items-center gap-x-2 max-sm:flex-wrap">
          <FileName name={row.file} className="font-medium" />
          {row.fit && <FitBadge verdict={row.fit} />}
          {row.missing && <Badge tone="bad">Missing</Badge>}
          {isSplit && sure && <Badge>Group {sure.group}</Badge>}
        </div>
        <div hidden={!hasFigures} className="flex items-center gap-2.5">
          <div className="h-1.5 flex-1 rounded-full bg-subtle">
            <div className="h-full rounded-full bg-accent" style={{ width: `${100 * bar}%` }} />
          </div>
          <span className="min-w-11 text-right font-mono text-xs">
            <span className="sr-only">Strength </span>
            {row.strength.toFixed(3)}
          </span>
        </div>
        <p className="text-xs text-muted tabular-nums">{record(row)}</p>
        <p hidden={!hasFigures} className="min-h-4 text-xs text-muted tabular-nums md:sr-only">
          {sure && `${chance(sure.best)} best · rank ${span(sure.interval)}`}
        </p>
      </div>
      <div
        aria-hidden
        hidden={!hasFigures}
        className="ml-2 grid w-36 shrink-0 gap-1 pt-5 text-xs text-muted tabular-nums max-md:hidden"
      >
        {sure && <RankInterval rank={row.rank} interval={sure.interval} of={of} />}
        {sure && span(sure.interval)}
      </div>
      <div aria-hidden hidden={!hasFigures} className="w-12 shrink-0 text-right tabular-nums max-md:hidden">
        {sure && <span className={sure.best < 0.005 ? "text-muted" : "font-medium"}>{chance(sure.best)}</span>}
      </div>
    </ImageLink>
  );
});
