"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { signoffSettingsMutation, signoffSettingsQuery } from "@/lib/api/client/signoff";
import { AUTO_ACCEPT_RULE, AutoAcceptSwitch } from "./auto-accept-switch";

export function SignoffSettingsScreen(): ReactNode {
  const change = useMutation(signoffSettingsMutation);
  return (
    <Loaded query={useQuery(signoffSettingsQuery)}>
      {({ repairs }) => (
        <div className="grid max-w-3xl grid-cols-1 gap-8">
          <Section title="Automatic acceptance" description={AUTO_ACCEPT_RULE}>
            <Card className="grid justify-items-start gap-3 p-4">
              <AutoAcceptSwitch />
            </Card>
          </Section>
          <Section
            title="Repairs"
            description="After the first round and this many repairs, a batch that is not accepted is rejected."
          >
            <Card className="p-4">
              <Form<"repairs">
                className="grid-cols-[8rem_auto_1fr] items-end gap-x-2"
                onSubmit={(values) => change.mutate({ repairs: Number(values.repairs) })}
              >
                <Field label="Repairs allowed">
                  <Input
                    name="repairs"
                    type="number"
                    min={0}
                    max={100}
                    required
                    defaultValue={repairs}
                    onChange={change.reset}
                  />
                </Field>
                <Button type="submit">Save</Button>
                <p role="status" className="py-1.5 text-sm text-muted">
                  {change.isSuccess && "Saved"}
                </p>
                <Refusal error={change.error} className="col-span-3" />
              </Form>
            </Card>
          </Section>
        </div>
      )}
    </Loaded>
  );
}
