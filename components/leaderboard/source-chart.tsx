import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { count } from "@/components/ui/wording";
import { rankText, scaleOf, textsOf, votersIn, type Measure, type Scale } from "@/lib/leaderboard/chart";
import type { Figure } from "@/lib/leaderboard/figures";
import type { Standings } from "@/lib/leaderboard/standings";
import { judgeBias, remarksOn } from "@/lib/leaderboard/wording";

const ROW = "grid gap-x-4 gap-y-1.5 px-4 md:grid-cols-[17rem_minmax(0,1fr)]";
const LANE =
  "grid grid-cols-[2.75rem_minmax(0,1fr)_minmax(0,1fr)] items-center gap-x-3 sm:grid-cols-[2.75rem_minmax(0,1fr)_5.25rem_7.25rem]";
const BAR = "max-sm:order-last max-sm:col-span-full";

interface LaneProps {
  label: string;
  /** The order rests on it. */
  isMain: boolean;
  figure: Figure | null;
  scale: Scale;
}

function Lane({ label, isMain, figure, scale }: LaneProps): ReactNode {
  const place = figure && scale.place(figure);
  return (
    <div
      title={figure ? `${count(figure.comparisons, "comparison")} on ${count(figure.prompts, "prompt")}` : undefined}
      className={clsx(LANE, "text-sm tabular-nums")}
    >
      <span className="text-xs text-muted">{label}</span>
      <div aria-hidden className={clsx(BAR, "relative h-5")}>
        <div className="absolute inset-x-0 top-1/2 h-px bg-line" />
        <div className="absolute inset-y-0 left-1/2 w-px bg-line-strong" />
        {place && (
          <>
            <div
              className={clsx("absolute inset-y-1.5 rounded-full", isMain ? "bg-accent/35" : "bg-muted/25")}
              style={{ left: `${place.from}%`, width: `${place.to - place.from}%` }}
            />
            <div
              className={clsx(
                "absolute top-1/2 size-2.5 -translate-1/2 rounded-full",
                isMain ? "bg-accent" : "border-2 border-muted bg-surface",
              )}
              style={{ left: `${place.at}%` }}
            />
          </>
        )}
      </div>
      {(["share", "rating"] as const).map((measure) => {
        const [value, interval] = figure ? textsOf(figure, measure) : ["–", ""];
        return (
          <span key={measure} className="whitespace-nowrap">
            <span className="sr-only">{measure} </span>
            <span className={clsx(isMain && "font-semibold")}>{value}</span>{" "}
            <span className="text-xs text-muted">{interval}</span>
          </span>
        );
      })}
    </div>
  );
}

type Props = Pick<Standings, "rows" | "leader"> & { label: string; measure: Measure };

/** Each source's figures with their intervals, people's above the judge's. */
export function SourceChart({ label, rows, leader, measure }: Props): ReactNode {
  const [scale, voters] = [scaleOf(rows, measure), votersIn(rows)];
  return (
    <Card>
      <div aria-hidden className={clsx(ROW, "border-b py-2 text-xs text-muted")}>
        <div className={clsx(LANE, "md:col-start-2")}>
          <span />
          <div className={clsx(BAR, "grid grid-cols-3 tabular-nums *:last:text-right *:nth-2:text-center")}>
            {scale.labels.map((text) => (
              <span key={text}>{text}</span>
            ))}
          </div>
          <span className="font-medium">Share</span>
          <span className="font-medium">Rating</span>
        </div>
      </div>
      <ol aria-label={label} className="divide-y">
        {rows.map((row) => (
          <li key={row.source} className={clsx(ROW, "items-center py-3")}>
            <div className="flex min-w-0 gap-2">
              <span className="min-w-8 shrink-0 whitespace-nowrap text-muted tabular-nums">{rankText(row)}</span>
              <div className="min-w-0 wrap-anywhere">
                <p className="flex flex-wrap items-center gap-x-2">
                  <bdi className="font-semibold">{row.source}</bdi>
                  {row.source === leader && <Badge tone="good">Best</Badge>}
                  {judgeBias(row) !== 0 && (
                    <Badge tone="warn">Judge {judgeBias(row) > 0 ? "overrates" : "underrates"}</Badge>
                  )}
                </p>
                <p className="text-xs text-muted">{remarksOn(row).join(" · ")}</p>
              </div>
            </div>
            <div className="grid gap-0.5">
              {voters.map(({ key, label }, place) => (
                <Lane key={key} label={label} isMain={place === 0} figure={row[key]} scale={scale} />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
