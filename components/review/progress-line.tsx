import type { ReactNode } from "react";
import { openQuestions } from "@/components/ui/wording";
import type { Deal } from "@/lib/api/client/tasks";

/** How far the review is, in the room's header. It sits near the images, so it has no colour. */
export function ProgressLine({ deal }: { deal: Deal }): ReactNode {
  const { answered, openPairs, openCycles } = deal.progress;
  const total = answered + openPairs + openCycles;
  const open = openQuestions(deal.progress);
  return (
    <div className="flex items-center gap-3 text-xs text-muted tabular-nums">
      <p>{open ? `${open} open` : "Nothing open"}</p>
      <div
        role="progressbar"
        aria-label="Questions answered"
        aria-valuenow={answered}
        aria-valuemax={total}
        className="h-1 w-24 shrink-0 overflow-hidden rounded-full bg-pressed max-sm:w-12"
      >
        <div className="h-full bg-ink" style={{ width: `${total === 0 ? 100 : (100 * answered) / total}%` }} />
      </div>
    </div>
  );
}
