"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button, LinkButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { LoadingState } from "@/components/ui/states";
import { joinMutation, linkQuery, type LinkView } from "@/lib/api/client/accounts";
import { LIMITS } from "@/lib/contract/limits";
import { Doorway } from "./doorway";
import { NewPasswordField } from "./new-password-field";
import { WaysIn } from "./provider-button";

function wordingOf({ kind, role, label }: LinkView): { title: string; description: string; action: string } {
  if (kind === "reset") {
    return {
      title: "Set a new password",
      description: `For ${label}. It ends your other sign-ins.`,
      action: "Set password",
    };
  }
  return kind === "first-lead"
    ? {
        title: "Become the first lead",
        description: "You will see every batch, and invite the others.",
        action: "Create account",
      }
    : { title: "Join the team", description: `You are invited as a ${role}.`, action: "Create account" };
}

/** Where a one-time link leads. */
export function JoinScreen({ secret }: { secret: string }): ReactNode {
  const { data: link, error } = useQuery(linkQuery(secret));
  const { provider } = useMe();
  const next = link?.kind === "first-lead" ? "/team" : "/";
  const join = useMutation({
    ...joinMutation(secret),
    onSuccess: () => location.replace(next),
  });
  if (error) {
    return (
      <Doorway title="This link does not work">
        <Refusal error={error} />
        <LinkButton href="/" size="lg" className="mt-4 w-full">
          Go to Tiebreak
        </LinkButton>
      </Doorway>
    );
  }
  if (!link) return <LoadingState />;
  const { action, ...heading } = wordingOf(link);
  const isSecond = provider && link.kind !== "reset";
  const form = (
    <Form<"name" | "email" | "password"> onSubmit={(values) => join.mutate(values)}>
      {link.kind !== "reset" && (
        <>
          <Field label="Name" hint="It is written into the rulings that you make.">
            <Input name="name" autoComplete="name" required maxLength={LIMITS.nameLength} autoFocus={!isSecond} />
          </Field>
          <Field label="Email address" hint="You sign in with it. No mail is sent.">
            <Input name="email" type="email" autoComplete="username" required />
          </Field>
        </>
      )}
      <NewPasswordField label="Password" />
      <Refusal error={join.error} />
      <Button
        type="submit"
        variant={isSecond ? "secondary" : "primary"}
        size="lg"
        disabled={join.isPending || join.isSuccess}
      >
        {action}
      </Button>
    </Form>
  );
  return (
    <Doorway {...heading}>
      {isSecond ? (
        <WaysIn verb="Join" link={secret} next={next}>
          {form}
        </WaysIn>
      ) : (
        form
      )}
    </Doorway>
  );
}
