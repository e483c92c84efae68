import { useQuery } from "@tanstack/react-query";
import { CircleCheck, Hourglass, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useIsLead } from "@/components/shell/me";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchQuery } from "@/lib/api/client/batches";
import type { Deal } from "@/lib/api/client/tasks";

interface Props {
  /** Null in the queue across batches. */
  batchId: string | null;
  deal: Deal;
  onTakeSkipped: () => void;
}

/** Why no task was dealt, and where to go from here. */
export function NothingLeft({ batchId, deal, onTakeSkipped }: Props): ReactNode {
  const { data: batch } = useQuery({ ...batchQuery(batchId ?? ""), enabled: batchId !== null });
  const { answered, skipped, held, awaiting, disputed, unshowable } = deal.progress;
  const isLead = useIsLead();
  const leadsBatch = isLead && batchId !== null;

  if (batch?.state === "signed-off") {
    return (
      <EmptyState
        icon={Lock}
        title="This batch is signed off"
        actions={leadsBatch && <LinkButton href={`/batches/${batchId}/signoff`}>See the verdict</LinkButton>}
      >
        {batch.headline} It takes no votes until a lead reopens it.
      </EmptyState>
    );
  }

  const remaining = [
    skipped > 0 && `You skipped ${count(skipped, "question")}.`,
    held > 0 &&
      `${count(held, "question is", "questions are")} with other reviewers, and will come here if left unanswered.`,
    awaiting > 0 && `${count(awaiting, "question needs", "questions need")} another reviewer’s vote.`,
    disputed > 0 && `${count(disputed, "question waits", "questions wait")} for a lead to decide.`,
    unshowable > 0 && `${count(unshowable, "question has", "questions have")} an image that cannot be shown.`,
  ].filter(Boolean);
  const actions = (
    <>
      {skipped > 0 && <Button onClick={onTakeSkipped}>Review the skipped</Button>}
      <LinkButton href={leadsBatch ? `/batches/${batchId}` : "/"}>
        {leadsBatch ? "See the ranking" : "All batches"}
      </LinkButton>
      {leadsBatch && disputed > 0 && (
        <LinkButton href={`/disagreements?batch=${batchId}`}>See the disagreements</LinkButton>
      )}
      {isLead && (batchId === null || deal.settled) && (
        <LinkButton href={batchId === null ? "/contact-sheet" : `/batches/${batchId}/signoff`} variant="primary">
          Go to sign-off
        </LinkButton>
      )}
    </>
  );
  return (
    <EmptyState
      icon={remaining.length > 0 ? Hourglass : CircleCheck}
      title={remaining.length > 0 ? "Nothing for you right now" : "Nothing left to review"}
      actions={actions}
    >
      {[
        answered > 0 && `You answered ${count(answered, "question")}.`,
        batchId === null ? deal.settled && "No batch needs an answer from you." : (deal.standing ?? batch)?.headline,
        ...remaining,
      ]
        .filter(Boolean)
        .join(" ")}
    </EmptyState>
  );
}
