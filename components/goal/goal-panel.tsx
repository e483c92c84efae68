"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { spotCheckChoices } from "@/components/settings/setup-choices";
import { Card } from "@/components/ui/card";
import { Field, Select } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { baseName } from "@/components/ui/wording";
import { batchQuery, type BatchSummary } from "@/lib/api/client/batches";
import { goalQuery, type GoalView } from "@/lib/api/client/goal";
import { setupMutation, setupQuery } from "@/lib/api/client/team";
import { asSentence } from "@/lib/contract/as-sentence";
import { LIKELY } from "@/lib/triage/bearing";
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

/** The page shows these in places of their own. */
const SHOWN_ELSEWHERE = ["open", "not-compared", "invalid", "image-missing"];
const REASONS_SHOWN = 4;

/** What lies behind the batch's headline. */
function reasonsFor({ pairs, met, kept, signal, blockers, headToHead }: GoalView): string[] {
  if (pairs === 0) return ["A judge can compare these images, or people can rank them alone, a pair at a time."];
  if (!met) {
    const stays =
      kept !== null &&
      kept < LIKELY &&
      `There is about a ${Math.floor(100 * kept)}% chance that the answers leave the top as it is.`;
    return [`${signal}.`, stays || "The question that matters most is asked first."];
  }
  const objections = blockers.filter(({ code }) => !SHOWN_ELSEWHERE.includes(code)).slice(0, REASONS_SHOWN);
  const results = headToHead
    .slice(0, HEAD_TO_HEAD_SHOWN)
    .map(({ files, result }) => files.map(baseName).join(` ${RESULTS[result]} `));
  return [
    ...objections.map(({ message }) => asSentence(message)),
    results.length > 0 ? `Head to head, ${results.join("; ")}.` : `${MEANING_OF_MET[met]}.`,
  ];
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

/** Why the batch stands where it does, with the goal and the share of spot checks. */
export function GoalPanel({ batchId }: { batchId: string }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const { data: view, error } = useQuery(goalQuery(batchId));
  // The space is held, so that the ranking below does not jump.
  if (!batch || !view) return error ? <Refusal error={error} className="mb-6" /> : <div className="mb-6 h-21" />;
  const isUnpaired = view.pairs === 0;
  if (isUnpaired && (batch.signoff || batch.readOnly || batch.images < 2)) return null;
  return (
    <Card
      role="group"
      aria-label="Progress"
      className="mb-6 flex min-h-21 flex-wrap items-center gap-x-6 gap-y-3 px-4 py-3"
    >
      <div className="min-w-0 flex-1 basis-72 text-sm wrap-anywhere">
        {reasonsFor(view).map((reason, index) => (
          <p key={index}>{reason}</p>
        ))}
      </div>
      <PeopleOnlyButton folder={batch} brief={batch.brief} isOffered={isUnpaired} />
      {!isUnpaired && <Controls batch={batch} goal={view.goal} />}
    </Card>
  );
}
