"use client";

import { usePathname } from "next/navigation";
import { useCallback, useEffect, useState, type ReactNode } from "react";
import { SignInScreen } from "@/components/account/sign-in-screen";
import type { Me } from "@/lib/api/client/accounts";
import { onSignedOut, request } from "@/lib/api/client/transport";
import { SIGN_IN_FAILED_PAGE } from "@/lib/contract/sign-in-failures";
import { MeContext } from "./me";
import { Providers } from "./providers";

/** Asks for a sign-in in place of any page, so that the address is still the page's afterwards. */
export function SignInGuard({ me: first, children }: { me: Me; children: ReactNode }): ReactNode {
  const [me, setMe] = useState(first);
  const [ranOut, setRanOut] = useState(false);
  useEffect(() => onSignedOut(() => setRanOut(true)), []);
  const askAgain = useCallback(() => {
    request<Me>("/me").then(
      // Another person's sign-in, in another tab, must not take over this one's page and unsent answers.
      (now) => (now.user?.id === first.user?.id ? setMe(now) : setRanOut(true)),
      () => undefined,
    );
  }, [first.user?.id]);
  const page = usePathname();
  const isForAnyone = page.startsWith("/join/") || page === SIGN_IN_FAILED_PAGE;
  const isShut = me.team && (me.user === null || ranOut);
  return (
    <MeContext value={isShut ? { ...me, user: null } : me}>
      <Providers onStreamEnded={isShut ? null : askAgain}>
        {isShut && !isForAnyone ? <SignInScreen ranOut={ranOut} /> : children}
      </Providers>
    </MeContext>
  );
}
