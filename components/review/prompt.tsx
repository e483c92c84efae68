import type { ReactNode } from "react";
import { count } from "@/components/ui/wording";
import type { Task } from "@/lib/api/client/tasks";
import { describeVote, remarksOf } from "./answers";
import type { SessionState } from "./session";
import type { Ballot } from "./use-ballot";

interface Props {
  task: Task;
  ballot: Ballot;
  /** The images' places. */
  names: readonly string[];
  state: SessionState;
}

const CLOSED = ["accepted", "rejected", "sent-back", "stale", "archived"];

/** Until the first answer. */
function Hint({ task }: Props): ReactNode {
  const keys = task.kind === "pair" ? "Press its arrow key or its button" : "Press its number";
  return (
    <span className="text-ink">
      <span className="pointer-coarse:hidden"> {keys}. Hold F to flick between them; U takes an answer back.</span>
      <span className="pointer-fine:hidden"> Tap its button.</span>
    </span>
  );
}

function question({ task, ballot: { best, standing }, names, state }: Props): string {
  if (best !== null) return `${names[best]} is best. Which is second?`;
  if (standing) return `You answered “${describeVote(standing, names)}”. Answer again to change it.`;
  if (task === state.needless) {
    const stage = state.deal?.standing?.stage;
    const isClosed = stage !== undefined && CLOSED.includes(stage);
    return isClosed
      ? "This batch takes no more answers. Skip to go on."
      : "No longer needed. Answer it anyway, or skip.";
  }
  return task.kind === "pair" ? "Which is better for the brief?" : "These beat each other in a circle. Which is best?";
}

/** The question, and the remarks that will go with its answer. */
export function Prompt(props: Props): ReactNode {
  const { confidence, criteria, note } = remarksOf(props.ballot.remarks);
  const remarks = [
    confidence && `${confidence} confidence`,
    criteria && count(criteria.length, "criterion", "criteria"),
    note && "a note",
  ].filter(Boolean);
  return (
    <>
      {question(props)}
      {!props.state.canUndo && !props.state.needless && remarks.length === 0 && <Hint {...props} />}
      {remarks.length > 0 && <span className="font-medium text-ink"> With {remarks.join(", ")}.</span>}
    </>
  );
}
