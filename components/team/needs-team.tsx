"use client";

import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { EmptyState } from "@/components/ui/states";

export function NeedsTeam({ children }: { children: ReactNode }): ReactNode {
  if (useMe().team) return children;
  return (
    <EmptyState icon={Users} title="This server has one user">
      Start it with <code className="whitespace-nowrap">--team</code> to invite reviewers. What you have done so far
      stays.
    </EmptyState>
  );
}
