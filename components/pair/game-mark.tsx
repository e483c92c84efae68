import clsx from "clsx";
import { RefreshCw, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import type { GameResult, GameView } from "@/lib/ranking/game-view";

export const RESULT_STYLES: Record<GameResult, { label: string; sign: string; tone: string }> = {
  won: { label: "Won", sign: "W", tone: "bg-accent-soft font-semibold text-accent" },
  lost: { label: "Lost", sign: "L", tone: "text-muted" },
  tied: { label: "Equal", sign: "=", tone: "bg-subtle font-semibold text-ink" },
  abstained: { label: "Left open", sign: "?", tone: "bg-warn-soft font-semibold text-warn" },
  waiting: { label: "Waiting", sign: "…", tone: "text-muted" },
  unmet: { label: "Never met", sign: "", tone: "" },
  unknown: { label: "Not recorded", sign: "·", tone: "text-muted" },
};

/** A game as a sign in a box. A person in the corner means a ruling; arrows and a frame, one that reverses the judge. */
export function GameMark({ result, by, className }: GameView & { className: string }): ReactNode {
  const { sign, tone } = RESULT_STYLES[result];
  const Corner = by === "reversed" ? RefreshCw : UserRound;
  return (
    <span
      aria-hidden
      className={clsx(
        "relative grid shrink-0 place-items-center text-xs",
        tone,
        by === "reversed" && "inset-ring-2 inset-ring-ink",
        className,
      )}
    >
      {sign}
      {by !== "judge" && (
        <span className="absolute top-0 right-0 rounded-bl-sm bg-ink p-px text-surface">
          <Corner className="size-2.5 stroke-3" />
        </span>
      )}
    </span>
  );
}
