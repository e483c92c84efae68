import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SecretDialog } from "@/components/account/secret-dialog";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Input, Select } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import { formatTime } from "@/components/ui/wording";
import { inviteMutation, withdrawInvitationMutation, type Invitation, type People } from "@/lib/api/client/accounts";
import { LIMITS } from "@/lib/contract/limits";

export function Invitations({ invitations }: Pick<People, "invitations">): ReactNode {
  const invite = useMutation(inviteMutation);
  const withdraw = useMutation(withdrawInvitationMutation);
  return (
    <Section title="Invite" description="A link lets one person in. You send it to them.">
      <Card>
        <Form<"label" | "role">
          className="p-4"
          onSubmit={(values, form) => invite.mutate(values as Invitation, { onSuccess: () => form.reset() })}
        >
          <Field label="For whom (optional)">
            <Input name="label" maxLength={LIMITS.nameLength} autoComplete="off" />
          </Field>
          <Field
            label="Role"
            hint="A reviewer gets blind tasks from the batches given to them. A lead sees and does everything."
          >
            <Select name="role">
              <option value="reviewer">Reviewer</option>
              <option value="lead">Lead</option>
            </Select>
          </Field>
          <Refusal error={invite.error ?? withdraw.error} />
          <Button type="submit" variant="primary" disabled={invite.isPending}>
            Make invitation link
          </Button>
        </Form>
        {invitations.length > 0 && (
          <ul aria-label="Invitations not yet used" className="divide-y border-t text-sm">
            {invitations.map(({ id, label, role, expiresAt }) => (
              <li key={id} className="flex items-center gap-2 py-2 pr-2 pl-4">
                <div className="min-w-0 flex-1">
                  <p className="font-medium wrap-anywhere">{label || "Unnamed"}</p>
                  <p className="text-xs text-muted first-letter:uppercase">
                    {role}, until {formatTime(expiresAt)}
                  </p>
                </div>
                <Button
                  variant="ghost"
                  size="sm"
                  aria-label={`Withdraw the invitation for ${label || `a ${role}`}`}
                  onClick={() => withdraw.mutate(id)}
                >
                  Withdraw
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Card>
      {invite.data && (
        <SecretDialog
          title="Invitation link"
          description={`It is shown only now, and works once, until ${formatTime(invite.data.expiresAt)}.`}
          label="Link"
          secret={invite.data.url}
          onClose={() => invite.reset()}
        />
      )}
    </Section>
  );
}
