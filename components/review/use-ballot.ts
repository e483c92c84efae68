import { useRef, useState } from "react";
import type { Remarks, Task, Vote } from "@/lib/api/client/tasks";
import { remarksOf } from "./answers";
import type { Session, SessionState } from "./session";

type Input = { timeStamp: number };

/** The answer being made to the task on screen. */
export interface Ballot {
  /** In a cycle, the position chosen as the best, while the second is awaited. */
  best: number | null;
  remarks: Remarks;
  /** The images have been painted, so a vote counts. */
  ready: boolean;
  /** The vote that stands, when an earlier answer is on screen. */
  standing: Vote | undefined;
  onShownChange: (shown: boolean) => void;
  cast: (answer: Vote, input: Input) => void;
  /** Prefers the image at a position: a pair's winner, or a cycle's best and then its second. */
  choose: (position: number, input: Input) => void;
  clearBest: () => void;
  remark: (changes: Remarks) => void;
}

export function useBallot(session: Session, { revisited, drafts }: SessionState, task: Task | undefined): Ballot {
  const standing = revisited?.vote;
  const remarks = (task && drafts[task.id]) ?? remarksOf(standing ?? {});
  const [begun, setBegun] = useState<{ taskId: string | undefined; best: number | null }>({
    taskId: task?.id,
    best: null,
  });
  const setBest = (best: number | null): void => setBegun({ taskId: task?.id, best });
  if (begun.taskId !== task?.id) setBest(null);
  const best = begun.taskId === task?.id ? begun.best : null;

  const [ready, setReady] = useState(false);
  const shownAt = useRef(Infinity);
  // A key that waited in the queue of a busy page was pressed before these images were there.
  const counts = (input: Input): boolean => input.timeStamp >= shownAt.current;

  function cast(answer: Vote, input: Input): void {
    if (task && counts(input)) session.vote(task, { ...answer, ...remarksOf(remarks) });
  }

  function choose(position: number, input: Input): void {
    if (!task || position >= task.images.length || !counts(input)) return;
    if (task.kind === "pair") cast({ pick: position === 0 ? "left" : "right" }, input);
    else if (best === null || best === position) setBest(best === null ? position : null);
    else cast({ order: [best, position, [0, 1, 2].find((other) => other !== best && other !== position)!] }, input);
  }

  return {
    best,
    remarks,
    ready,
    standing,
    onShownChange(shown) {
      shownAt.current = shown ? performance.now() : Infinity;
      setReady(shown);
    },
    cast,
    choose,
    clearBest: () => setBest(null),
    remark: (changes) => task && session.remark(task, { ...remarks, ...changes }),
  };
}
