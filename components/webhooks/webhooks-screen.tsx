"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, Webhook } from "lucide-react";
import { useState, type ReactNode } from "react";
import { SecretDialog } from "@/components/account/secret-dialog";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { addWebhookMutation, webhooksQuery } from "@/lib/api/client/webhooks";
import { WebhookCard } from "./webhook-card";
import { WebhookDialog } from "./webhook-dialog";

export function WebhooksScreen(): ReactNode {
  const query = useQuery(webhooksQuery);
  const add = useMutation(addWebhookMutation);
  const [isAdding, setAdding] = useState(false);
  function close(): void {
    setAdding(false);
    add.reset();
  }
  return (
    <Section
      title="Webhooks"
      description="Tiebreak tells a chat channel or a program when a batch needs people, and when it is signed off."
      actions={
        <Button variant="primary" onClick={() => setAdding(true)}>
          <Plus />
          Add a webhook
        </Button>
      }
    >
      <Loaded query={query}>
        {({ webhooks }) => (
          <div className="grid grid-cols-1 gap-4">
            {webhooks.length === 0 && (
              <EmptyState as="h3" icon={Webhook} title="Nobody is told yet">
                Add the address of a Slack channel’s incoming webhook, or of a program of yours.
              </EmptyState>
            )}
            {webhooks.map((webhook) => (
              <WebhookCard key={webhook.id} webhook={webhook} />
            ))}
          </div>
        )}
      </Loaded>
      {isAdding && !add.data && (
        <WebhookDialog error={add.error} busy={add.isPending} onAdd={add.mutate} onClose={close} />
      )}
      {add.data && (
        <SecretDialog
          title="The webhook’s secret"
          description={[
            "It is shown only now. A program checks each message’s signature with it; Slack does not need it.",
            ...(add.data.warnings ?? []),
          ].join(" ")}
          label="Secret"
          secret={add.data.secret}
          onClose={close}
        />
      )}
    </Section>
  );
}
