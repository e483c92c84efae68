"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SPOT_CHECKS_LABEL, spotCheckChoices } from "@/components/settings/setup-choices";
import { Field, Select } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { batchQuery } from "@/lib/api/client/batches";
import { goalQuery } from "@/lib/api/client/goal";
import { setupMutation, setupQuery } from "@/lib/api/client/team";
import { GoalSelect } from "./goal-select";

/** What the lead needs settled, and how much of the judge's work people check on the way. */
export function GoalControls({ batchId }: { batchId: string }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const { data: view, error } = useQuery(goalQuery(batchId));
  const { data: setup } = useQuery(setupQuery(batchId));
  const save = useMutation(setupMutation(batchId));
  if (!batch || !view?.pairs) return <Refusal error={error} />;
  const chosen = save.isPending ? save.variables : {};
  const share = chosen.spotChecks ?? setup?.own.spotChecks ?? setup?.inherited.spotChecks ?? 0;
  const disabled = batch.readOnly || batch.signoff !== null;
  return (
    <div role="group" aria-label="What to settle" className="flex flex-wrap items-end gap-3">
      <GoalSelect
        goal={chosen.goal ?? view.goal}
        images={batch.images}
        disabled={disabled}
        onChange={(goal) => save.mutate({ goal })}
      />
      <Field label={SPOT_CHECKS_LABEL}>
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
      <Refusal error={save.error} className="basis-full" />
    </div>
  );
}
