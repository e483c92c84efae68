import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { TagList } from "@/components/image/tag-list";
import { Dialog } from "@/components/ui/dialog";
import { Quote } from "@/components/ui/quote";
import { Section } from "@/components/ui/section";
import { Loaded, LoadingState } from "@/components/ui/states";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName, count } from "@/components/ui/wording";
import { revealQuery, type Answer, type Reveal } from "@/lib/api/client/answers";
import { bestOf, describeVote } from "./answers";
import { useOutbox } from "./use-outbox";

function effect({ drawn, ruled, overridden, moved, newLeader }: Reveal): string {
  if (drawn) return "It counts on the study’s leaderboard, and leaves this batch’s ranking as it was.";
  if (overridden) return overridden.message;
  if (!ruled) return "It has not decided a pair, so the ranking is as it was.";
  if (moved === 0) return "It leaves the order as it was.";
  return `It moves ${count(moved, "image")}, and ${newLeader ? "changes the leader" : "the leader stays"}.`;
}

function JudgeOrder({ order, files }: { order: Reveal["orders"][number]; files: string[] }): ReactNode {
  const shown = order.shown.map((position) => files[position]);
  return (
    <div className="min-w-0 text-sm wrap-anywhere">
      {order.composite && (
        <Thumbnail
          src={order.composite}
          size="view"
          alt={`What the judge saw: ${shown.join(", then ")}`}
          className="mb-2 aspect-2/1 rounded-md"
        />
      )}
      <p className="text-xs text-muted">Shown {shown.join(" first, then ")}</p>
      {order.looks.map(({ winner, confidence, criteria, judge, reason }, index) => (
        <div key={index}>
          <span className="font-medium">{winner === null ? "Saw a tie" : `Picked ${files[winner]}`}</span>
          <span className="text-muted">
            {["", ...[confidence && `${confidence} confidence`, ...criteria, judge].filter(Boolean)].join(" · ")}
          </span>
          <Quote>{reason}</Quote>
        </div>
      ))}
      {order.looks.length === 0 && <p>Not looked at</p>}
    </div>
  );
}

function Details({ answer: { task, vote } }: { answer: Answer }): ReactNode {
  // The server tells only those whose vote it has.
  const sending = useOutbox(({ pending }) => pending.some((act) => act.task.id === task.id));
  const query = useQuery({ ...revealQuery(task), enabled: !sending });
  if (sending) return <LoadingState label="Sending your answer" />;
  return (
    <Loaded query={query}>
      {(reveal) => (
        <div className="grid grid-cols-1 gap-6">
          <Section title="What your answer moved" description={effect(reveal)}>
            <ul className="grid grid-cols-1 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
              {reveal.images.map(({ file, tags, rankBefore, rankAfter }, position) => (
                <li key={position} className="flex items-start gap-3 rounded-lg border p-2 text-sm">
                  <Thumbnail src={task.images[position]!.url} alt="" cover className="size-14 rounded-md" />
                  <div className="min-w-0 flex-1">
                    <p className="font-medium wrap-anywhere">{file}</p>
                    <p className="text-muted">
                      {rankAfter === null
                        ? "Not ranked yet"
                        : rankBefore === rankAfter
                          ? `Stays at rank ${rankAfter}`
                          : `From rank ${rankBefore} to ${rankAfter}`}
                      {bestOf(vote) === position && " · your pick"}
                    </p>
                    <TagList tags={tags} brief={task.batch.brief} className="mt-1.5" />
                  </div>
                </li>
              ))}
            </ul>
          </Section>
          <Section title="What the judge said">
            <div className="grid grid-cols-1 gap-x-3 gap-y-4 sm:grid-cols-2">
              {reveal.orders.map((order) => (
                <JudgeOrder
                  key={order.shown.join() + order.order}
                  order={order}
                  files={reveal.images.map(({ file }) => baseName(file))}
                />
              ))}
            </div>
          </Section>
        </div>
      )}
    </Loaded>
  );
}

interface Props {
  answer: Answer;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** What a task kept from the reviewer until they had voted. */
export function RevealDialog({ answer, ...dialog }: Props): ReactNode {
  const said = bestOf(answer.vote) === undefined ? ` You answered “${describeVote(answer.vote, [])}”.` : "";
  return (
    <Dialog
      wide
      title="Behind your answer"
      description={`This question is from ${answer.task.batch.name}.${said}`}
      {...dialog}
    >
      <Details answer={answer} />
    </Dialog>
  );
}
