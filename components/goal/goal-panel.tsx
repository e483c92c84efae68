"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { spotCheckChoices } from "@/components/settings/setup-choices";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Field, Select } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { baseName, count } from "@/components/ui/wording";
import { batchQuery, type BatchSummary } from "@/lib/api/client/batches";
import { goalQuery, type GoalView } from "@/lib/api/client/goal";
import { setupMutation, setupQuery } from "@/lib/api/client/team";
import { MEANING_OF_MET } from "@/lib/triage/stop-signal";
import { GoalSelect } from "./goal-select";
import { PeopleOnlyButton } from "./people-only-button";

const HEAD_TO_HEAD_SHOWN = 3;
const RESULTS = {
  won: "beat",
  tied: "tied with",
  abstained: "has an open pair with",
  waiting: "has a half-judged pair with",
  unmet: "never met",
  unknown: "has no recorded game with",
};

function explanation({ met, kept, decisive, headToHead }: GoalView): string {
  if (met) {
    const results = headToHead
      .slice(0, HEAD_TO_HEAD_SHOWN)
      .map(({ files, result }) => files.map(baseName).join(` ${RESULTS[result]} `));
    return `${MEANING_OF_MET[met]}.${results.length > 0 ? ` Head to head, ${results.join("; ")}.` : ""}`;
  }
  if (decisive.pairs === 0 || kept === null) return "The question that bears most on it is asked first.";
  const cycles = decisive.cycles > 0 ? `, and it hangs on ${count(decisive.cycles, "cycle")} too` : "";
  return `The present top stands after ${Math.floor(100 * kept)}% of plausible answers${cycles}.`;
}

function Controls({ batch, goal }: { batch: BatchSummary; goal: GoalView["goal"] }): ReactNode {
  const { data: setup } = useQuery(setupQuery(batch.id));
  const save = useMutation(setupMutation(batch.id));
  const chosen = save.isPending ? save.variables : {};
  const share = chosen.spotChecks ?? setup?.own.spotChecks ?? setup?.inherited.spotChecks ?? 0;
  const disabled = batch.readOnly || batch.signoff !== null;
  return (
    <>
      <div className="flex flex-wrap gap-3">
        <GoalSelect
          goal={chosen.goal ?? goal}
          images={batch.images}
          disabled={disabled}
          onChange={(next) => save.mutate({ goal: next })}
        />
        <Field label="Blind spot checks">
          <Select
            value={share}
            disabled={disabled}
            onChange={(event) => save.mutate({ spotChecks: Number(event.target.value) })}
          >
            {spotCheckChoices(share).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Refusal error={save.error} className="basis-full" />
    </>
  );
}

/** The stop signal for a lead, with the goal and the share of spot checks. */
export function GoalPanel({ batchId }: { batchId: string }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const { data: view, error } = useQuery(goalQuery(batchId));
  // The space is held, so that the ranking below does not jump.
  if (!batch || !view) return error ? <Refusal error={error} className="mb-6" /> : <div className="mb-6 h-21" />;
  const isUnpaired = view.pairs === 0;
  if (isUnpaired && (batch.signoff || batch.readOnly)) return null;
  const Icon = view.settled && !isUnpaired ? CircleCheck : CircleDashed;
  return (
    <Card
      role="group"
      aria-label="Progress"
      className="mb-6 flex min-h-21 flex-wrap items-center gap-x-6 gap-y-3 px-4 py-3"
    >
      <div role="status" className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <Icon className="mt-1 text-muted" />
        <div className="min-w-0">
          <p className="flex flex-wrap items-center gap-x-2 font-semibold">
            {isUnpaired ? "No judge has compared these images" : view.signal}
            {view.met && !isUnpaired && <Badge tone={view.met === "certain" ? "good" : "accent"}>{view.met}</Badge>}
          </p>
          <p className="text-sm wrap-anywhere text-muted">
            {isUnpaired ? "People can rank them alone, a pair at a time." : explanation(view)}
          </p>
        </div>
      </div>
      <PeopleOnlyButton folder={batch} brief={batch.brief} isOffered={isUnpaired} />
      {!isUnpaired && <Controls batch={batch} goal={view.goal} />}
    </Card>
  );
}
