import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { LIMITS } from "@/lib/contract/limits";

export function NewPasswordField({ label }: { label: string }): ReactNode {
  const { shortestPassword, longestPassword } = LIMITS;
  return (
    <Field label={label} hint={`At least ${shortestPassword} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={shortestPassword}
        maxLength={longestPassword}
      />
    </Field>
  );
}
