import { CircleCheck, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { leaderboardLink } from "@/components/leaderboard/links";
import { useIsLead } from "@/components/shell/me";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import type { StudyEntry } from "@/lib/api/client/leaderboard";
import type { Deal } from "@/lib/api/client/tasks";

interface Props {
  study: StudyEntry;
  progress: Deal["progress"];
  onTakeSkipped: () => void;
}

function whyNoPair({ skipped, held, unshowable }: Deal["progress"]): string {
  if (held > 0) return "The last answers of the budget are with other reviewers.";
  if (skipped > 0) return `You skipped ${count(skipped, "pair")}.`;
  if (unshowable > 0) return `${count(unshowable, "pair has", "pairs have")} an image that cannot be shown.`;
  return "No pair is left that you have not had, so the study needs more prompts, or other reviewers.";
}

/** Why a study dealt no task, and where to go from here. */
export function StudyEnd({ study, progress, onTakeSkipped }: Props): ReactNode {
  const isLead = useIsLead();
  const isOver = study.stage !== "asking";
  const actions = (
    <>
      {progress.skipped > 0 && <Button onClick={onTakeSkipped}>Review the skipped</Button>}
      <LinkButton href={isLead ? leaderboardLink(study) : "/"} variant="primary">
        {isLead ? "See the leaderboard" : "All batches"}
      </LinkButton>
    </>
  );
  return (
    <EmptyState
      icon={isOver ? CircleCheck : Hourglass}
      title={isOver ? "The study has stopped" : "Nothing for you right now"}
      actions={actions}
    >
      {isOver ? study.headline : whyNoPair(progress)}
      {progress.answered > 0 && ` You answered ${count(progress.answered, "pair")}.`}
    </EmptyState>
  );
}
