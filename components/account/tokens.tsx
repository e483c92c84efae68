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
      description={`A script with your token can do all that you can.${isLead ? " As a lead, you see everybody’s." : ""}`}
    >
      <div className="grid grid-cols-1 gap-4">
        <Form<"name">
          className="max-w-sm grid-cols-[1fr_auto] items-end gap-x-2"
          onSubmit={({ name }, form) => create.mutate(name, { onSuccess: () => form.reset() })}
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
          <Button type="submit" disabled={create.isPending}>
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
                  {tokens.map(({ id, name, owner, createdAt, lastUsedAt }) => (
                    <tr key={id}>
                      <Td className="font-medium">{name}</Td>
                      {isLead && <Td>{owner}</Td>}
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
