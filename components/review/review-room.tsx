"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useState, useSyncExternalStore, type ReactNode } from "react";
import { References } from "@/components/brief/references";
import { ENLARGED_SHORTCUTS } from "@/components/brief/shortcuts";
import { TaskFindings } from "@/components/findings/task-findings";
import { ShortcutSheet } from "@/components/keys/shortcut-sheet";
import { useMe } from "@/components/shell/me";
import { positionNames } from "@/components/viewer/panes";
import { VIEWER_SHORTCUTS } from "@/components/viewer/shortcuts";
import { Viewer } from "@/components/viewer/viewer";
import { answersQuery } from "@/lib/api/client/answers";
import type { QueueFilter } from "@/lib/api/client/tasks";
import { ActionBar } from "./action-bar";
import { AnswerStrip } from "./answer-strip";
import { bestOf } from "./answers";
import { OverriddenLine } from "./overridden-line";
import { Prompt } from "./prompt";
import { RemarksPanel } from "./remarks-panel";
import { RevealDialog } from "./reveal-dialog";
import { RoomHeader } from "./room-header";
import { Session } from "./session";
import { REVIEW_SHORTCUTS } from "./shortcuts";
import { useBallot } from "./use-ballot";
import { useControls } from "./use-controls";
import { VoteButtons } from "./vote-buttons";
import { WithoutTask } from "./without-task";

const SHORTCUTS = { Answering: REVIEW_SHORTCUTS, Looking: VIEWER_SHORTCUTS, References: ENLARGED_SHORTCUTS };

/** Deals the questions of one batch, or with null those of all the reviewer's batches, or of one study. */
export function ReviewRoom({ batchId, path, from, to, study }: { batchId: string | null } & QueueFilter): ReactNode {
  const client = useQueryClient();
  const session = useMemo(
    () => new Session(client, batchId, { path, from, to, study }),
    [client, batchId, path, from, to, study],
  );
  const userId = useMe().user?.id ?? "";
  useEffect(() => session.start(userId), [session, userId]);
  const state = useSyncExternalStore(session.subscribe, session.getState, session.getState);
  const { revisited, answers, queue } = state;
  const [task, next] = revisited ? [revisited.task, ...queue] : queue;

  const [stacked, setStacked] = useState(false);
  const ballot = useBallot(session, state, task);
  const controls = useControls({ session, state, task, ballot, stacked });
  const { open, setOpen } = controls;
  // Only while they are looked at, or every vote would fetch them all.
  const { data: told } = useQuery({ ...answersQuery(batchId, study), enabled: open.strip || revisited !== null });
  useEffect(() => {
    if (told) session.learn(told.answers);
  }, [session, told]);
  const best = ballot.best ?? (revisited && bestOf(revisited.vote));
  const names = positionNames(task?.images.length ?? 0, stacked);
  const lastAnswer = revisited ?? answers.at(-1);

  return (
    <div className="flex h-dvh flex-col overflow-hidden [--focus:var(--color-ink)]">
      <RoomHeader task={task} deal={state.deal} />
      <main className="flex min-h-0 flex-1 flex-col">
        <div className="flex min-h-0 flex-1 max-sm:flex-col">
          <References
            isRail
            references={task?.batch.references ?? []}
            rivals={task?.images.map((image, position) => ({ ...image, label: names[position]! })) ?? []}
            kind={task?.batch.kind}
            className="shrink-0 bg-surface px-3 py-1.5 max-sm:border-b sm:w-32 sm:border-r sm:py-3 xl:w-48"
          />
          <Viewer
            fillsWindow
            className="flex-1"
            images={task?.images ?? []}
            preload={next?.images}
            kind={task?.batch.kind}
            marks={task?.images.map(
              (_, position) =>
                position === best && (
                  <span key={position} className="rounded-full bg-ink px-2 py-0.5 text-surface">
                    {revisited?.overridden && ballot.best === null ? "Your pick, overridden" : "Your pick"}
                  </span>
                ),
            )}
            onShownChange={ballot.onShownChange}
            onStackedChange={setStacked}
          >
            {!task && <WithoutTask batchId={batchId} session={session} state={state} />}
          </Viewer>
        </div>
        <div className="border-t bg-surface">
          {(open.strip || revisited) && (
            <AnswerStrip answers={answers} revisited={revisited} onRevisit={(id) => session.revisit(id)} />
          )}
          {revisited?.overridden && (
            <OverriddenLine
              overridden={revisited.overridden}
              ready={ballot.ready}
              onInsist={() => session.vote(revisited.task, revisited.vote, true)}
            />
          )}
          {state.skippedNote && (
            <p role="status" className="border-b bg-warn-soft px-3 py-1.5 text-center text-sm">
              A note is only sent with an answer. Undo brings back the skipped question and your note.
            </p>
          )}
          {open.remarks && (
            <RemarksPanel
              ballot={ballot}
              offered={(task ?? lastAnswer?.task)?.batch.criteria ?? []}
              idle={!task}
              onClose={() => setOpen("remarks", false)}
            >
              {task && <TaskFindings key={task.id} taskId={task.id} places={names} />}
            </RemarksPanel>
          )}
          <ActionBar
            controls={controls}
            prompt={task && <Prompt state={state} task={task} ballot={ballot} names={names} />}
          >
            {task && <VoteButtons kind={task.kind} stacked={stacked} ballot={ballot} />}
          </ActionBar>
        </div>
      </main>
      {open.help && <ShortcutSheet tables={SHORTCUTS} open onOpenChange={(value) => setOpen("help", value)} />}
      {open.reveal && lastAnswer && (
        <RevealDialog answer={lastAnswer} open onOpenChange={(value) => setOpen("reveal", value)} />
      )}
    </div>
  );
}
