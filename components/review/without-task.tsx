import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { NothingLeft } from "./nothing-left";
import type { Session, SessionState } from "./session";
import { StudyEnd } from "./study-end";
import { useOutbox } from "./use-outbox";

interface Props {
  batchId: string | null;
  session: Session;
  state: SessionState;
}

/** What stands in the images' place when the queue has run dry. */
export function WithoutTask({ batchId, session, state: { deal, exhausted, error } }: Props): ReactNode {
  const unsent = useOutbox(({ trouble }) => trouble !== null);
  if (unsent && !exhausted) {
    return (
      <EmptyState icon={CloudOff} title="Waiting for the server">
        The review goes on as soon as your answers have been sent.
      </EmptyState>
    );
  }
  if (error)
    return (
      <ErrorState title="The next question could not be loaded" error={error} onRetry={() => session.dealAgain()} />
    );
  if (!deal || !exhausted) return <LoadingState />;
  const onTakeSkipped = (): void => session.dealAgain({ skipped: true });
  if (deal.study) return <StudyEnd study={deal.study} progress={deal.progress} onTakeSkipped={onTakeSkipped} />;
  return <NothingLeft batchId={batchId} deal={deal} onTakeSkipped={onTakeSkipped} />;
}
