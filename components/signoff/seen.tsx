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
  const [pinned, pin] = useState({ shown, lastEdit, isOwed: false });
  const acknowledge = (): void => pin({ shown, lastEdit, isOwed: false });
  const holds = shown === pinned.shown;
  const isOwnChange = lastEdit > pinned.lastEdit && !pinned.isOwed;
  if (isOwnChange || (pinned.shown === undefined && shown !== undefined)) acknowledge();
  // Once the lead has been told of a change, an edit of their own does not stand for another look.
  else if (!holds && !isEditing && !pinned.isOwed) pin({ ...pinned, isOwed: true });
  else if (holds && pinned.isOwed) acknowledge();
  return { holds, changed: !holds && pinned.isOwed, acknowledge };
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
