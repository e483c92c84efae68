"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { PageHeader } from "@/components/shell/page-header";
import { NeedsTeam } from "@/components/team/needs-team";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { passwordMutation, signOutMutation } from "@/lib/api/client/accounts";
import { NewPasswordField } from "./new-password-field";
import { Tokens } from "./tokens";

function Password(): ReactNode {
  const change = useMutation(passwordMutation);
  return (
    <Section title="Password" description="Changing it ends your sign-ins elsewhere.">
      <Form<"current" | "password">
        className="max-w-sm"
        onSubmit={(values, form) => change.mutate(values, { onSuccess: () => form.reset() })}
      >
        <Field label="Current password">
          <Input name="current" type="password" autoComplete="current-password" required />
        </Field>
        <NewPasswordField label="New password" />
        <Refusal error={change.error} />
        {change.isSuccess && <Notice tone="good">Your password is changed.</Notice>}
        <Button type="submit" className="justify-self-start" disabled={change.isPending}>
          Change password
        </Button>
      </Form>
    </Section>
  );
}

export function AccountScreen(): ReactNode {
  const { user, provider } = useMe();
  const signOut = useMutation({ ...signOutMutation, onSuccess: () => location.assign("/") });
  return (
    <NeedsTeam>
      <div className="mx-auto max-w-3xl">
        <PageHeader
          title={user?.name}
          badges={<Badge className="capitalize">{user?.role}</Badge>}
          actions={<Button onClick={() => signOut.mutate()}>Sign out</Button>}
        />
        <Refusal error={signOut.error} className="mb-5" />
        <div className="grid grid-cols-1 gap-10 border-t pt-6">
          <Tokens />
          {(provider?.hasPassword ?? true) && <Password />}
        </div>
      </div>
    </NeedsTeam>
  );
}
