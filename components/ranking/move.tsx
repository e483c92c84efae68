import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";

/** How far people's rulings have moved an image from the judge's own ranking. */
export function Move({ rank, judgeRank }: { rank: number; judgeRank: number }): ReactNode {
  if (rank === judgeRank) return null;
  const isUp = rank < judgeRank;
  const Arrow = isUp ? ArrowUp : ArrowDown;
  const label = `${isUp ? "Up" : "Down"} from ${judgeRank} in the judge’s own ranking`;
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={clsx("inline-flex items-center text-xs font-medium tabular-nums", isUp ? "text-good" : "text-bad")}
    >
      <Arrow className="size-3" />
      {Math.abs(rank - judgeRank)}
    </span>
  );
}
