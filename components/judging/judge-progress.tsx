import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { count } from "@/components/ui/wording";
import { judgingQuery, stopJudgingMutation, type JudgeRun } from "@/lib/api/client/judging";
import { asSentence } from "@/lib/contract/wording/as-sentence";
import { JudgeButton } from "./judge-button";

const TITLES = {
  running: "The judge is at work",
  finished: "The judge has finished",
  stopped: "The judge was stopped, and its looks are kept",
  failed: "The judge could not go on",
};

function spentBy({ state, done, expected, tokens, pausedFor }: JudgeRun): string {
  const looks =
    state === "finished" ? count(done, "look") : `${done.toLocaleString("en")} of about ${count(expected, "look")}`;
  const waiting =
    state === "running" && pausedFor > 0 ? ` Waiting ${count(pausedFor, "second")} for the provider.` : "";
  return `${looks}, ${count(tokens.input + tokens.output, "token")}.${waiting}`;
}

function RunNotice({ run, namesBatch }: { run: JudgeRun; namesBatch: boolean }): ReactNode {
  const { batch, state, done, expected, warnings, error } = run;
  const stop = useMutation(stopJudgingMutation(batch.id));
  return (
    <Notice
      tone={state === "failed" ? "bad" : warnings.length > 0 ? "warn" : state === "finished" ? "good" : "accent"}
      className="mb-4"
      title={TITLES[state]}
      items={warnings.length > 0 ? warnings.map(asSentence) : undefined}
      actions={
        <>
          {(state === "stopped" || state === "failed") && <JudgeButton folder={batch} label="Go on" />}
          {/* A key of its own, so that a second click on Stop does not land on Dismiss. */}
          <Button key={`${state === "running"}`} disabled={stop.isPending} onClick={() => stop.mutate()}>
            {state === "running" ? "Stop" : "Dismiss"}
          </Button>
        </>
      }
    >
      {error && <p>{asSentence(error)}</p>}
      <p aria-live="off" className="tabular-nums">
        {namesBatch && (
          <>
            <Link href={`/batches/${batch.id}`} className="link">
              {batch.name}
            </Link>
            {": "}
          </>
        )}
        {spentBy(run)}
      </p>
      {state === "running" && (
        <ProgressBar label="Judging" share={done / Math.max(done, expected, 1)} className="mt-2 mb-1 w-56" />
      )}
    </Notice>
  );
}

/** The server's own judge: its latest run at one batch, or every run that is under way or has failed. */
export function JudgeProgress({ batchId }: { batchId?: string }): ReactNode {
  const runs = useQuery(judgingQuery).data?.runs ?? [];
  return runs
    .filter(({ batch, state }) => (batchId ? batch.id === batchId : state === "running" || state === "failed"))
    .map((run) => <RunNotice key={run.batch.id} run={run} namesBatch={!batchId} />);
}
