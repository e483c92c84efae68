"use client";

import { Lock } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { GivenBatches } from "@/components/team/given-batches";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

/** What a reviewer gets of a page in the shell. A page is for leads unless it is named here. */
export function ForReviewer({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const batchId = /^\/batches\/(\w+)/.exec(pathname)?.[1];
  if (pathname === "/account") return children;
  if (pathname === "/" || batchId) return <GivenBatches only={batchId} />;
  return (
    <EmptyState
      as="h1"
      icon={Lock}
      title="Nothing here for reviewers"
      actions={<LinkButton href="/">Your batches</LinkButton>}
    >
      This page is for leads, or does not exist.
    </EmptyState>
  );
}
