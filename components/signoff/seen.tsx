import { useIsMutating, useMutationState } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { editKey } from "@/lib/api/client/batches";

export interface Seen {
  /** Whether the page still shows what the lead saw. Nothing may be signed otherwise. */
  holds: boolean;
  /** It does not, and no edit of the lead's own explains that. */
  changed: boolean;
  acknowledge: () => void;
}

/**
 * Pins what the lead saw of a batch. Pages follow the server, so the subject that a click sends would else be the
 * newest, and the server could never refuse it. `shown` is undefined while loading.
 */
export function useSeen(batchId: string, shown: string | undefined): Seen {
  const mutationKey = editKey(batchId);
  const isEditing = useIsMutating({ mutationKey }) > 0;
  // An edit succeeds only once the page has been refetched, so `shown` then has it.
  const edits = useMutationState({ filters: { mutationKey, status: "success" }, select: (edit) => edit.mutationId });
  const lastEdit = Math.max(0, ...edits);
  const [pinned, pin] = useState({ shown, lastEdit });
  const acknowledge = (): void => pin({ shown, lastEdit });
  if (lastEdit > pinned.lastEdit || (pinned.shown === undefined && shown !== undefined)) acknowledge();
  const holds = shown === pinned.shown;
  return { holds, changed: !holds && !isEditing, acknowledge };
}

export function ChangedNotice({ seen }: { seen: Seen }): ReactNode {
  if (!seen.changed) return null;
  return (
    <Notice
      tone="warn"
      title="This batch changed while you were looking"
      actions={<Button onClick={seen.acknowledge}>I have looked again</Button>}
    />
  );
}
