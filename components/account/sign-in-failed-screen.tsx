import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { isSignInFailure, ownPage, SIGN_IN_FAILURES } from "@/lib/contract/sign-in-failures";
import { Doorway } from "./doorway";
import { ProviderButton } from "./provider-button";

/** After these, the provider's memory of an account is no hindrance. */
const PASSING = ["wrong-state", "code-refused", "provider-failed", "taken"];

export function SignInFailedScreen({ reason, next }: { reason: unknown; next: unknown }): ReactNode {
  const failure = isSignInFailure(reason) ? reason : "wrong-state";
  return (
    <Doorway title="The sign-in did not work" footer="If you came by an invitation, open its link again.">
      <div className="grid grid-cols-1 gap-4">
        <Notice tone="bad">{SIGN_IN_FAILURES[failure]}</Notice>
        <ProviderButton verb="Try again" next={ownPage(next)} again={!PASSING.includes(failure)} />
        <LinkButton href={ownPage(next)} prefetch={false} size="lg">
          Go to Tiebreak
        </LinkButton>
      </div>
    </Doorway>
  );
}
