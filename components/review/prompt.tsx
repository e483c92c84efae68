import type { ReactNode } from "react";
import { count } from "@/components/ui/wording";
import type { Task } from "@/lib/api/client/tasks";
import { describeVote, remarksOf } from "./answers";
import type { Ballot } from "./use-ballot";

interface Props {
  task: Task;
  ballot: Ballot;
  /** The images' places. */
  names: readonly string[];
  needless: boolean;
}

function question({ task, ballot: { best, standing }, names, needless }: Props): string {
  if (best !== null) return `${names[best]} is best. Which is second?`;
  if (standing) return `You answered “${describeVote(standing, names)}”. Answer again to change it.`;
  if (needless) return "No longer needed. Answer it anyway, or skip.";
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
      {remarks.length > 0 && <span className="font-medium text-ink"> With {remarks.join(", ")}.</span>}
    </>
  );
}
