import type { ReactNode } from "react";
import { count } from "@/components/ui/wording";
import type { Task } from "@/lib/api/client/tasks";
import { describeVote, remarksOf } from "./answers";
import type { Ballot } from "./use-ballot";

function question(task: Task, { best, standing }: Ballot, names: readonly string[]): string {
  if (best !== null) return `${names[best]} is best. Which is second?`;
  if (standing) return `You answered “${describeVote(standing, names)}”. Answer again to change it.`;
  return task.kind === "pair"
    ? "Which is better for the brief?"
    : "These three beat each other in a circle. Which is best?";
}

/** The question, and the remarks that will go with its answer. */
export function Prompt({ task, ballot, names }: { task: Task; ballot: Ballot; names: readonly string[] }): ReactNode {
  const { confidence, criteria, note } = remarksOf(ballot.remarks);
  const remarks = [
    confidence && `${confidence} confidence`,
    criteria && count(criteria.length, "criterion", "criteria"),
    note && "a note",
  ].filter(Boolean);
  return (
    <>
      {question(task, ballot, names)}
      {remarks.length > 0 && <span className="font-medium text-ink"> With {remarks.join(", ")}.</span>}
    </>
  );
}
