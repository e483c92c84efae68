import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { peopleQuery, type Mutation } from "@/lib/api/client/accounts";
import type { Setup, SetupChange, SetupView } from "@/lib/api/client/team";
import { PeoplePicker } from "./people-picker";
import { SettingSelect } from "./setting-select";
import {
  AUDIENCES,
  describeGoal,
  describeLease,
  describeSpotChecks,
  GOALS,
  LEASES,
  RULES,
  spotCheckChoices,
  SPOT_CHECKS_LABEL,
} from "./setup-choices";

const FIRST_TOP = 3;

interface Props {
  view: SetupView;
  mutation: Mutation<unknown, SetupChange>;
  /** False for the server, above which there is nothing. */
  inherits?: boolean;
}

/** The reviewers, goal, rule and lease of the server, a folder or a batch. */
export function SetupForm({ view: { own, inherited }, mutation, inherits }: Props): ReactNode {
  const { team } = useMe();
  const people = useQuery({ ...peopleQuery, enabled: team }).data?.people ?? [];
  const [draft, setDraft] = useState<SetupChange>({});
  const save = useMutation(mutation);
  const edit = (change: SetupChange): void => setDraft({ ...draft, ...change });
  const { reviewers, goal, spotChecks, rule, lease }: SetupChange = { ...(!inherits && inherited), ...own, ...draft };
  const above = (text: string): string | null => (inherits ? text : null);
  const namesOf = (ids: Setup["reviewers"]): string =>
    ids === "everyone"
      ? "Everyone"
      : people.flatMap(({ id, name }) => (ids.includes(id) ? [name] : [])).join(", ") || "Leads only";
  const isEdited = Object.keys(draft).length > 0;
  const leases = [...new Set([...LEASES, ...(lease ? [lease] : [])])];
  return (
    <Form
      className="grid-cols-1 gap-x-6 gap-y-5 p-4 sm:grid-cols-2"
      onSubmit={() => save.mutate(draft, { onSuccess: () => setDraft({}) })}
    >
      {team && (
        <SettingSelect
          label="Given to"
          hint="Leads see every batch, whoever it is given to."
          value={reviewers ? (reviewers === "everyone" ? "everyone" : "chosen") : undefined}
          inherited={above(namesOf(inherited.reviewers))}
          options={AUDIENCES}
          onChange={(kind) => edit({ reviewers: kind === "chosen" ? [] : kind })}
        >
          {Array.isArray(reviewers) && (
            <PeoplePicker people={people} chosen={reviewers} onChange={(ids) => edit({ reviewers: ids })} />
          )}
        </SettingSelect>
      )}
      <SettingSelect
        label="Goal"
        hint="What must be settled before a batch is ready to sign off."
        value={goal?.kind}
        inherited={above(describeGoal(inherited.goal))}
        options={GOALS}
        onChange={(kind) => edit({ goal: kind === "top" ? { kind, k: FIRST_TOP } : kind && { kind } })}
      >
        {goal?.kind === "top" && (
          <Field label="How many" className="w-24">
            <Input
              type="number"
              min={1}
              required
              defaultValue={goal.k}
              onChange={(event) => edit({ goal: { kind: "top", k: event.target.valueAsNumber } })}
            />
          </Field>
        )}
      </SettingSelect>
      <SettingSelect
        label={SPOT_CHECKS_LABEL}
        hint="Pairs that the judge decided, mixed in unmarked. Only these measure its accuracy."
        value={spotChecks?.toString()}
        inherited={above(describeSpotChecks(inherited.spotChecks))}
        options={Object.fromEntries(spotCheckChoices(spotChecks ?? 0))}
        onChange={(share) => edit({ spotChecks: share === null ? null : Number(share) })}
      />
      {(team || (own.rule ?? inherited.rule) !== "one") && (
        <SettingSelect
          label="A decision takes"
          hint="If two differ, a third is asked, and then a lead. A change loses no vote."
          value={rule ?? undefined}
          inherited={above(RULES[inherited.rule])}
          options={RULES}
          onChange={(chosen) => edit({ rule: chosen })}
        />
      )}
      {team && (
        <SettingSelect
          label="A task is held for"
          hint="After that, an unanswered task goes to somebody else."
          value={lease?.toString()}
          inherited={above(describeLease(inherited.lease))}
          options={Object.fromEntries(leases.map((seconds) => [seconds, describeLease(seconds)]))}
          onChange={(seconds) => edit({ lease: seconds === null ? null : Number(seconds) })}
        />
      )}
      <Refusal error={save.error} className="col-span-full" />
      <div className="col-span-full flex items-center gap-3">
        <Button type="submit" variant={isEdited ? "primary" : "secondary"} disabled={!isEdited || save.isPending}>
          Save
        </Button>
        <p role="status" className="text-sm text-muted">
          {save.isSuccess && !isEdited && "Saved."}
        </p>
      </div>
    </Form>
  );
}
