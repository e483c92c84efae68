import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { batchQuery } from "@/lib/api/client/batches";
import { reopenMutation, type Contact } from "@/lib/api/client/signoff";

interface Props {
  contact: Contact;
  acceptedAt: number;
  /** The batch waits for a sign-off again. */
  onReopened: () => void;
}

/** The foot of a card that was accepted here. The batch has left the sheet, so the line follows it by itself. */
export function AcceptedLine({ contact: { id, name }, acceptedAt, onReopened }: Props): ReactNode {
  const { data, dataUpdatedAt } = useQuery(batchQuery(id));
  const reopen = useMutation(reopenMutation(id));
  const now = dataUpdatedAt > acceptedAt ? data : undefined;
  const isBack = now?.stage === "ready" || now?.stage === "decide";
  useEffect(() => {
    if (isBack) onReopened();
  }, [isBack, onReopened]);
  if (now && now.stage !== "accepted") {
    return (
      <>
        <p role="status" className="text-sm text-warn">
          {now.headline}
        </p>
        <LinkButton href={`/batches/${id}/signoff`} prefetch={false} aria-label={`Open ${name}`}>
          Open
        </LinkButton>
      </>
    );
  }
  return (
    <>
      <Badge role="status" tone="good" icon={CircleCheck}>
        Accepted
      </Badge>
      {reopen.error && (
        <p role="alert" className="text-xs text-bad">
          {reopen.error.message}
        </p>
      )}
      <Button variant="ghost" aria-label={`Reopen ${name}`} disabled={reopen.isPending} onClick={() => reopen.mutate()}>
        Reopen
      </Button>
    </>
  );
}
