import type { ReactNode } from "react";

interface Props {
  rank: number;
  interval: readonly [number, number];
  /** The number of ranks. */
  of: number;
}

/** All ranks as a line, best on the left, with the interval as a bar and the listed rank as a dot. */
export function RankInterval({ rank, interval: [from, to], of }: Props): ReactNode {
  const at = (ranks: number): string => `${(100 * ranks) / of}%`;
  return (
    <div aria-hidden className="relative h-2.5">
      <div className="absolute inset-x-0 top-1/2 h-px -translate-y-1/2 bg-line-strong" />
      <div
        className="absolute inset-y-0 min-w-1 rounded-full bg-line-strong"
        style={{ left: at(from - 1), width: at(to - from + 1) }}
      />
      <div className="absolute top-1/2 size-1.5 -translate-1/2 rounded-full bg-ink" style={{ left: at(rank - 0.5) }} />
    </div>
  );
}
