import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { Proportion } from "@/lib/agreement/proportion";
import { percent } from "@/lib/contract/wording/percent";

/** "61–79% · 71 of 100". */
export function evidence({ count, of, interval }: Proportion): string {
  const counted = `${count.toLocaleString("en")} of ${of.toLocaleString("en")}`;
  return interval ? `${Math.round(100 * interval[0])}–${percent(interval[1])} · ${counted}` : counted;
}

interface Props {
  title: string;
  figure: Proportion;
  /** A share to hold it against, and its name. */
  mark?: [number, string];
  children: ReactNode;
}

/** One figure, with its interval drawn from 0 to 100%. */
export function Figure({ title, figure, mark, children }: Props): ReactNode {
  const { share, interval } = figure;
  const at = (value: number): string => `${100 * value}%`;
  return (
    <Card className="p-4">
      <h3 className="text-sm font-medium">{title}</h3>
      <p className="mt-1 flex flex-wrap items-baseline gap-x-2.5 tabular-nums">
        <span className="text-2xl font-semibold tracking-tight">{share === null ? "–" : percent(share)}</span>
        <span className="text-xs text-muted">{share === null ? "Not measured" : evidence(figure)}</span>
      </p>
      <div aria-hidden className="relative mt-3 mb-7 h-2.5 rounded-full bg-subtle">
        {share !== null && interval && (
          <>
            <div
              className="absolute inset-y-0 rounded-full bg-accent/35"
              style={{ left: at(interval[0]), width: at(interval[1] - interval[0]) }}
            />
            <div
              className="absolute inset-y-0 w-2.5 -translate-x-1/2 rounded-full bg-accent"
              style={{ left: at(share) }}
            />
          </>
        )}
        {mark && (
          <div className="absolute -inset-y-1 w-px bg-ink" style={{ left: at(mark[0]) }}>
            <span className="absolute top-full -translate-x-1/2 text-xs whitespace-nowrap text-muted">{mark[1]}</span>
          </div>
        )}
      </div>
      <p className="text-sm text-muted">{children}</p>
    </Card>
  );
}
