import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { actionLink } from "@/components/batches/next-action";
import { leaderboardLink } from "@/components/leaderboard/links";
import { useIsLead } from "@/components/shell/me";
import { LinkButton } from "@/components/ui/button";
import { count, openQuestions } from "@/components/ui/wording";
import { progressQuery } from "@/lib/api/client/goal";
import type { StudyEntry } from "@/lib/api/client/leaderboard";
import type { Deal } from "@/lib/api/client/tasks";
import { MEANING_OF_MET } from "@/lib/triage/stop-signal";

/** The same for a study. */
export function StudyLine({ study }: { study: StudyEntry }): ReactNode {
  const isLead = useIsLead();
  const isOver = study.stage !== "asking";
  return (
    <div className="flex min-w-0 items-center gap-2 text-xs leading-4 tabular-nums">
      <p role="status" title={study.headline} className={clsx("line-clamp-2 text-right", isOver && "font-semibold")}>
        {study.headline}
      </p>
      {isOver && (
        <LinkButton href={isLead ? leaderboardLink(study) : "/"} size="sm" variant="primary">
          {isLead ? "Leaderboard" : "Stop here"}
        </LinkButton>
      )}
    </div>
  );
}

/** The batch's headline, in the room's header. It sits near the images, so it has no colour. */
export function ProgressLine({ deal }: { deal: Deal }): ReactNode {
  const isLead = useIsLead();
  const batchId = deal.task?.batch.id;
  const { answered } = deal.progress;
  const { data: caughtUp } = useQuery({
    ...progressQuery(batchId ?? "", answered),
    enabled: deal.standing === null && batchId !== undefined,
    // The last headline stays until the next is there, unless it is another batch's.
    placeholderData: (last, query) => (query?.queryKey[1] === batchId ? last : undefined),
  });
  if (!batchId) return null;

  const progress = deal.standing ? { ...deal.progress, ...deal.standing } : caughtUp;
  const met = progress?.met;
  const open = progress && openQuestions(progress);
  const detail = met
    ? [open ? `${open} still open` : `${answered} answered`]
    : [`${answered} answered`, deal.batches && `${count(deal.batches, "batch", "batches")} to go`];
  const action = met && isLead && actionLink({ id: batchId, ...progress });
  return (
    <div className="flex min-w-0 items-center gap-2 text-xs leading-4 tabular-nums">
      <div className="min-w-0 text-right max-md:max-w-48">
        <p role="status" title={progress?.headline} className={clsx("line-clamp-2", met && "font-semibold")}>
          {progress?.headline ?? "Working out the result…"}
        </p>
        <p title={met ? MEANING_OF_MET[met] : undefined} className="truncate text-muted max-lg:hidden">
          {detail.filter(Boolean).join(" · ")}
        </p>
      </div>
      {met && (
        <LinkButton href={action ? action.href : "/"} size="sm" variant="primary">
          {action ? action.label : "Stop here"}
        </LinkButton>
      )}
    </div>
  );
}
