"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { actionLink } from "@/components/batches/next-action";
import { LinkButton } from "@/components/ui/button";
import type { BatchSummary } from "@/lib/api/client/batches";

/** Where a batch stands, and the one thing to do about it. */
export function StandingLine({ batch, className }: { batch: BatchSummary; className: string }): ReactNode {
  const action = actionLink(batch);
  const pathname = usePathname();
  return (
    <div className={className}>
      <p role="status" className="font-semibold text-pretty">
        {batch.headline}
      </p>
      {action.href !== pathname && (action.isDue || pathname === `/batches/${batch.id}`) && (
        <LinkButton href={action.href} variant={action.isDue ? "primary" : "secondary"}>
          {action.label}
        </LinkButton>
      )}
    </div>
  );
}
