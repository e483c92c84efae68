import { CircleAlert, CircleCheck, CircleDashed, CircleDot, Lock, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { BatchSummary } from "@/lib/api/client/batches";

const STATES: Record<BatchSummary["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  open: { label: "Needs review", tone: "warn", icon: CircleDashed },
  ready: { label: "Ready to sign off", tone: "accent", icon: CircleDot },
  "signed-off": { label: "Signed off", tone: "good", icon: CircleCheck },
  stale: { label: "Changed since sign-off", tone: "warn", icon: TriangleAlert },
  broken: { label: "Cannot be read", tone: "bad", icon: CircleAlert },
};

export function BatchBadges({ batch }: { batch: BatchSummary }): ReactNode {
  const { label, ...look } = STATES[batch.state];
  return (
    <>
      <Badge {...look}>{label}</Badge>
      {batch.readOnly && <Badge icon={Lock}>Read-only</Badge>}
    </>
  );
}
