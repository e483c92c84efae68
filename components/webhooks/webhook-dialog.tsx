import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import type { NewWebhook } from "@/lib/api/client/webhooks";
import { WEBHOOK_EVENTS, WEBHOOK_TYPES } from "@/lib/contract/webhook-types";

interface Props {
  error: Error | null;
  busy: boolean;
  onAdd: (webhook: NewWebhook) => void;
  onClose: () => void;
}

export function WebhookDialog({ error, busy, onAdd, onClose }: Props): ReactNode {
  function submit({ url = "", folder, format, ...ticked }: Record<string, string>): void {
    onAdd({
      url: url.trim(),
      folder,
      format: format as NewWebhook["format"],
      events: WEBHOOK_TYPES.filter((type) => ticked[type]),
    });
  }
  return (
    <Dialog holdsWork open onOpenChange={onClose} title="Add a webhook">
      <Form onSubmit={submit}>
        <Field label="Address">
          <Input name="url" type="url" required placeholder="https://" autoComplete="off" />
        </Field>
        <Field label="Who reads it">
          <Select name="format">
            <option value="json">A program: one signed message for each event</option>
            <option value="slack">Slack: one chat message for what comes together</option>
          </Select>
        </Field>
        <Field label="Folder (optional)" hint="Only the batches under it, such as acme/posters.">
          <Input name="folder" autoComplete="off" />
        </Field>
        <fieldset className="grid gap-2 text-sm sm:grid-cols-2">
          <legend className="mb-2 font-medium">What to tell</legend>
          {WEBHOOK_TYPES.map((type) => (
            <Checkbox key={type} name={type} label={WEBHOOK_EVENTS[type]} defaultChecked />
          ))}
        </fieldset>
        <Refusal error={error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={busy}>
            Add
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
