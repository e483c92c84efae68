"use client";

import { usePathname } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { SignInScreen } from "@/components/account/sign-in-screen";
import type { Me } from "@/lib/api/client/accounts";
import { onSignedOut } from "@/lib/api/client/transport";
import { MeContext } from "./me";
import { Providers } from "./providers";

/** Asks for a sign-in in place of any page, so that the address is still the page's afterwards. */
export function SignInGuard({ me, children }: { me: Me; children: ReactNode }): ReactNode {
  const [ranOut, setRanOut] = useState(false);
  useEffect(() => onSignedOut(() => setRanOut(true)), []);
  const isJoining = usePathname().startsWith("/join/");
  const isShut = me.team && (me.user === null || ranOut);
  return (
    <MeContext value={isShut ? { team: true, user: null } : me}>
      <Providers>{isShut && !isJoining ? <SignInScreen ranOut={ranOut} /> : children}</Providers>
    </MeContext>
  );
}
