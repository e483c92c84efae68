"use client";

import { createContext, use } from "react";
import type { Me } from "@/lib/api/client/accounts";

export const MeContext = createContext<Me>({ team: false, user: null });

export function useMe(): Me {
  return use(MeContext);
}

/** For hiding what would be refused. The server makes the check that counts. */
export function useIsLead(): boolean {
  return useMe().user?.role === "lead";
}
