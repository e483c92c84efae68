"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { signInMutation } from "@/lib/api/client/accounts";
import { Doorway } from "./doorway";
import { WaysIn } from "./provider-button";

export function SignInScreen({ ranOut }: { ranOut: boolean }): ReactNode {
  const { provider } = useMe();
  // A fresh page holds nothing of whoever was signed in before.
  const signIn = useMutation({ ...signInMutation, onSuccess: () => location.reload() });
  return (
    <Doorway
      title="Sign in"
      description={
        ranOut ? "Your sign-in has ended. Answers not yet sent are kept, and go once you are back in." : undefined
      }
      footer={
        provider
          ? "Cannot get in? Ask a lead for a link. The first lead’s is printed when the server starts."
          : "No account, or no password? Ask a lead for a link. The first lead’s is printed when the server starts."
      }
    >
      <WaysIn verb="Sign in">
        <Form<"email" | "password"> onSubmit={(values) => signIn.mutate(values)}>
          <Field label="Email address">
            <Input name="email" type="email" autoComplete="username" required autoFocus={!ranOut && !provider} />
          </Field>
          <Field label="Password">
            <Input name="password" type="password" autoComplete="current-password" required />
          </Field>
          <Refusal error={signIn.error} />
          <Button
            type="submit"
            variant={provider ? "secondary" : "primary"}
            size="lg"
            disabled={signIn.isPending || signIn.isSuccess}
          >
            Sign in
          </Button>
        </Form>
      </WaysIn>
    </Doorway>
  );
}
