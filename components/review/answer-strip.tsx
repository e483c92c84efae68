import clsx from "clsx";
import { Check, CircleSlash, CloudOff, MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Thumbnail } from "@/components/ui/thumbnail";
import { positionNames } from "@/components/viewer/panes";
import type { Answer } from "@/lib/api/client/answers";
import { bestOf, describeVote } from "./answers";
import { useOutbox } from "./use-outbox";

/** The strip draws this many answers on each side of the one on screen, however long the sitting. */
const REACH = 24;

const keepInView = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ block: "nearest", inline: "nearest" });

interface Props {
  answers: readonly Answer[];
  revisited: Answer | null;
  onRevisit: (taskId: string | null) => void;
}

export function AnswerStrip({ answers, revisited, onRevisit }: Props): ReactNode {
  const unsent = useOutbox((state) => (state.trouble === null ? null : state.pending));
  const at = revisited ? answers.indexOf(revisited) : answers.length - 1;
  const from = Math.max(0, at - REACH);
  return (
    <section aria-label="Your answers" className="flex h-21 items-center gap-3 border-b px-2">
      {answers.length === 0 && <p className="flex-1 text-center text-sm text-muted">Your answers will line up here.</p>}
      <ol className="flex min-w-0 gap-1 overflow-x-auto p-1 [scrollbar-width:thin] empty:hidden">
        {answers.slice(from, at + REACH + 1).map(({ task, vote, overridden }, index) => {
          const best = bestOf(vote);
          const isUnsent = unsent?.some((act) => act.task.id === task.id);
          return (
            <li key={task.id} ref={from + index === at ? keepInView : undefined}>
              <button
                type="button"
                aria-current={task.id === revisited?.task.id}
                onClick={() => onRevisit(task.id)}
                className="relative block rounded-md border border-transparent p-1 hover:bg-subtle aria-current:border-ink"
              >
                <span className="flex justify-center gap-0.5">
                  {task.images.map(({ url }, position) => (
                    <span key={url} className="relative">
                      <Thumbnail
                        // One that failed with the connection is tried again.
                        key={String(isUnsent)}
                        src={url}
                        alt=""
                        cover
                        className={clsx("h-9 w-11 rounded-sm", best !== undefined && best !== position && "opacity-45")}
                      />
                      {best === position && (
                        <Check className="absolute right-0.5 bottom-0.5 size-3.5 rounded-full bg-ink stroke-3 p-0.5 text-surface" />
                      )}
                    </span>
                  ))}
                </span>
                <span className="mt-1 flex items-center justify-center gap-1 text-xs whitespace-nowrap text-muted">
                  {describeVote(vote, positionNames(task.images.length, false))}
                  {vote.note && <MessageSquareText role="img" aria-label="with a note" className="size-3" />}
                  {overridden && <CircleSlash role="img" aria-label="overridden" className="size-3" />}
                  {isUnsent && <CloudOff role="img" aria-label="not sent yet" className="size-3" />}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {revisited && (
        <Button className="ml-auto" onClick={() => onRevisit(null)}>
          Resume
        </Button>
      )}
    </section>
  );
}
