import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useIsLead } from "@/components/shell/me";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { formatTime } from "@/components/ui/wording";
import { createTokenMutation, revokeTokenMutation, tokensQuery } from "@/lib/api/client/accounts";
import { LIMITS } from "@/lib/contract/limits";
import { SecretDialog } from "./secret-dialog";

export function Tokens(): ReactNode {
  const isLead = useIsLead();
  const query = useQuery(tokensQuery);
  const create = useMutation(createTokenMutation);
  const revoke = useMutation(revokeTokenMutation);
  return (
    <Section
      title="API tokens"
      description={`A script with your token can do all that you can.${isLead ? " Name a folder, and it can only push, pull and wait there. As a lead, you see everybody’s." : ""}`}
    >
      <div className="grid grid-cols-1 gap-4">
        <Form<"name" | "folder">
          className="max-w-xl items-end gap-x-2 sm:auto-cols-fr sm:grid-flow-col"
          onSubmit={({ name, folder }, form) =>
            create.mutate({ name, folder: folder?.trim() || undefined }, { onSuccess: () => form.reset() })
          }
        >
          <Field label="Token name">
            <Input
              name="name"
              required
              maxLength={LIMITS.nameLength}
              placeholder="Nightly pipeline"
              autoComplete="off"
            />
          </Field>
          {isLead && (
            <Field label="Pipeline’s folder (optional)">
              <Input name="folder" placeholder="acme" autoComplete="off" />
            </Field>
          )}
          <Button type="submit" disabled={create.isPending} className="justify-self-start">
            Make token
          </Button>
        </Form>
        <Refusal error={create.error ?? revoke.error} />
        <Loaded query={query}>
          {({ tokens }) =>
            tokens.length > 0 && (
              <Table label="API tokens">
                <thead>
                  <tr>
                    <Th>Name</Th>
                    {isLead && <Th>Owner</Th>}
                    <Th className="max-sm:hidden">Made</Th>
                    <Th>Last used</Th>
                    <Th>
                      <span className="sr-only">Actions</span>
                    </Th>
                  </tr>
                </thead>
                <tbody>
                  {tokens.map(({ id, name, folder, owner, createdAt, lastUsedAt }) => (
                    <tr key={id}>
                      <Td className="font-medium wrap-anywhere">
                        {name}
                        {folder && (
                          <span className="block text-xs font-normal text-muted">A pipeline under {folder}</span>
                        )}
                      </Td>
                      {isLead && <Td className="wrap-anywhere">{owner}</Td>}
                      <Td className="text-muted max-sm:hidden">{formatTime(createdAt)}</Td>
                      <Td className="text-muted">{lastUsedAt ? formatTime(lastUsedAt) : "Never"}</Td>
                      <Td numeric>
                        <ConfirmButton
                          action="Revoke"
                          target={name}
                          consequence="Scripts that use it stop working at once."
                          onConfirm={() => revoke.mutate(id)}
                        />
                      </Td>
                    </tr>
                  ))}
                </tbody>
              </Table>
            )
          }
        </Loaded>
      </div>
      {create.data && (
        <SecretDialog
          title="Your new token"
          description="It is shown only now. A script sends it in the header “Authorization: Bearer …”."
          label="Token"
          secret={create.data.token}
          onClose={() => create.reset()}
        />
      )}
    </Section>
  );
}
