"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SecretDialog } from "@/components/account/secret-dialog";
import { useMe } from "@/components/shell/me";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Select } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { count, formatTime } from "@/components/ui/wording";
import { peopleQuery, removePersonMutation, resetMutation, roleMutation, type Person } from "@/lib/api/client/accounts";
import { defaultsQuery } from "@/lib/api/client/team";
import { Invitations } from "./invitations";

function Controls({ person: { id, name, role } }: { person: Person }): ReactNode {
  const hasPasswords = useMe().provider?.passwords ?? true;
  const setRole = useMutation(roleMutation);
  const reset = useMutation(resetMutation);
  const remove = useMutation(removePersonMutation);
  return (
    <>
      <div className="flex flex-wrap items-center gap-1">
        <Select
          aria-label={`Role of ${name}`}
          className="mr-1"
          value={setRole.isPending ? setRole.variables.role : role}
          onChange={(event) => setRole.mutate({ id, role: event.target.value as Person["role"] })}
        >
          <option value="reviewer">Reviewer</option>
          <option value="lead">Lead</option>
        </Select>
        {hasPasswords && (
          <Button variant="ghost" size="sm" aria-label={`Reset password of ${name}`} onClick={() => reset.mutate(id)}>
            Reset password
          </Button>
        )}
        <ConfirmButton
          action="Remove"
          target={name}
          consequence="They are signed out at once, and their tokens and links stop working. Their votes stay, unless you exclude them under Reviewers."
          onConfirm={() => remove.mutate(id)}
        />
      </div>
      <Refusal error={setRole.error ?? reset.error ?? remove.error} className="w-full" />
      {reset.data && (
        <SecretDialog
          title={`Reset link for ${name}`}
          description={`It is shown only now, and works once, until ${formatTime(reset.data.expiresAt)}.`}
          label="Link"
          secret={reset.data.url}
          onClose={() => reset.reset()}
        />
      )}
    </>
  );
}

/** A new reviewer sees nothing until batches are given to them, which is easily forgotten. */
function NoDefaultReviewers(): ReactNode {
  const { data } = useQuery(defaultsQuery);
  if (!data || [data.server, ...data.folders].some(({ own }) => own.reviewers)) return null;
  return (
    <Notice className="mt-4" actions={<LinkButton href="/settings">Set defaults</LinkButton>}>
      Reviewers see only the batches given to them, and by default a batch is given to nobody.
    </Notice>
  );
}

/** People join, and other leads change them, while the page is open. */
const JOINERS_MS = 5000;

export function PeopleScreen(): ReactNode {
  const { user } = useMe();
  return (
    <Loaded query={useQuery({ ...peopleQuery, refetchInterval: JOINERS_MS })}>
      {({ people, invitations }) => (
        <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-[minmax(0,1fr)_20rem]">
          <Section title="People" description={`${count(people.length, "person", "people")} can sign in.`}>
            <Card>
              <ul className="divide-y">
                {people.map((person) => (
                  <li key={person.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
                    <div className="min-w-0 flex-1 basis-48 text-sm wrap-anywhere">
                      <p className="flex flex-wrap items-center gap-x-2 font-medium">
                        {person.name}
                        {person.excluded && <Badge tone="warn">Votes excluded</Badge>}
                      </p>
                      <p className="text-muted">{person.email}</p>
                    </div>
                    {person.id === user?.id ? <Badge>You, a lead</Badge> : <Controls person={person} />}
                  </li>
                ))}
              </ul>
            </Card>
            <NoDefaultReviewers />
          </Section>
          <Invitations invitations={invitations} />
        </div>
      )}
    </Loaded>
  );
}
