import { useIsMutating, useMutationState } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { baseName } from "@/components/ui/wording";
import { editKey } from "@/lib/api/client/batches";

/** What a page shows of a batch. */
export interface Shown {
  subject: string;
  goal?: string;
  /** The files that the ranking would have signed. Null while the lead's own choice is in their place. */
  winners: string[] | null;
}

export interface Seen {
  /** Whether the page still shows what the lead saw. Nothing may be signed otherwise. */
  holds: boolean;
  /** If it does not, and no edit of the lead's own explains that: what has changed, as a sentence. */
  change: string | null;
  acknowledge: () => void;
}

function hasOtherWinner(before: Shown, now: Shown): boolean {
  return before.winners !== null && now.winners !== null && before.winners.join() !== now.winners.join();
}

function describeChange(before: Shown, now: Shown): string {
  if (before.goal !== now.goal) return `Its goal is now “${now.goal}”.`;
  if (!hasOtherWinner(before, now)) return "Its images, comparisons, checks or findings are not as they were.";
  const names = now.winners!.map(baseName);
  if (names.length === 0) return "It no longer has a clear winner.";
  return `The ${names.length === 1 ? "winner is" : "winners are"} now ${names.join(", ")}.`;
}

/**
 * Pins what the lead saw of a batch. Pages follow the server, so the subject that a click sends would else be the
 * newest, and the server could never refuse it. `shown` is undefined while loading; `first` is what was seen before.
 */
export function useSeen(batchId: string, shown: Shown | undefined, first = shown): Seen {
  const mutationKey = editKey(batchId);
  const isEditing = useIsMutating({ mutationKey }) > 0;
  // An edit succeeds only once the page has been refetched, so `shown` then has it.
  const edits = useMutationState({ filters: { mutationKey, status: "success" }, select: (edit) => edit.mutationId });
  const lastEdit = Math.max(0, ...edits);
  const [pinned, pin] = useState({ shown: first, lastEdit, isOwed: false });
  const acknowledge = (): void => pin({ shown, lastEdit, isOwed: false });
  const before = pinned.shown ?? shown;
  if (!shown || !before) return { holds: false, change: null, acknowledge };

  const holds = shown.subject === before.subject && shown.goal === before.goal;
  // A judge may have changed the winner in the same moment.
  const isOwnChange = lastEdit > pinned.lastEdit && !pinned.isOwed && !hasOtherWinner(before, shown);
  if (isOwnChange || !pinned.shown) acknowledge();
  // Once the lead has been told of a change, an edit of their own does not stand for another look.
  else if (!holds && !isEditing && !pinned.isOwed) pin({ ...pinned, isOwed: true });
  else if (holds && pinned.isOwed) acknowledge();
  return { holds, change: !holds && pinned.isOwed ? describeChange(before, shown) : null, acknowledge };
}

export function ChangedNotice({ seen }: { seen: Seen }): ReactNode {
  if (!seen.change) return null;
  return (
    <Notice
      tone="warn"
      title="This batch changed while you were looking"
      actions={<Button onClick={seen.acknowledge}>I have looked again</Button>}
    >
      {seen.change}
    </Notice>
  );
}
