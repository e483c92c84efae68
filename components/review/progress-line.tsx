import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useIsLead } from "@/components/shell/me";
import { LinkButton } from "@/components/ui/button";
import { count, openQuestions } from "@/components/ui/wording";
import { progressQuery } from "@/lib/api/client/goal";
import type { Deal } from "@/lib/api/client/tasks";
import { MEANING_OF_MET, stopSignal } from "@/lib/triage/stop-signal";

/** The stop signal, in the room's header. It sits near the images, so it has no colour. */
export function ProgressLine({ deal }: { deal: Deal }): ReactNode {
  const isLead = useIsLead();
  const batchId = deal.task?.batch.id;
  const { answered, pending } = deal.progress;
  const { data: caughtUp } = useQuery({
    ...progressQuery(batchId ?? "", answered),
    enabled: pending && batchId !== undefined,
  });
  if (!batchId) return null;

  const progress = (pending && caughtUp) || deal.progress;
  const { met, decisive } = progress;
  const needsAnswers = decisive.pairs + decisive.cycles + decisive.unplayed > 0;
  const open = openQuestions(progress);
  const detail = met
    ? [met === "certain" ? "Certain" : "Likely", open && `${open} still open`]
    : [`${answered} answered`, deal.batches && `${count(deal.batches, "batch", "batches")} to go`];
  return (
    <div className="flex min-w-0 items-center gap-2 text-xs leading-4 tabular-nums">
      <div className="min-w-0 text-right max-md:max-w-48">
        <p role="status" className={clsx("line-clamp-2", met && "font-semibold")}>
          {met && <Check className="mr-1 inline size-3.5 align-text-bottom" />}
          {met || needsAnswers ? stopSignal(progress) : "Working out the result…"}
        </p>
        <p title={met ? MEANING_OF_MET[met] : undefined} className="truncate text-muted max-lg:hidden">
          {detail.filter(Boolean).join(" · ")}
        </p>
      </div>
      {met && (
        <LinkButton href={isLead ? `/batches/${batchId}/signoff` : "/"} size="sm" variant="primary">
          {isLead ? "Sign off" : "Stop here"}
        </LinkButton>
      )}
    </div>
  );
}
