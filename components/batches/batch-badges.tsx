import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  Hourglass,
  Lock,
  TriangleAlert,
  Undo2,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { BatchSummary } from "@/lib/api/client/batches";

interface Style {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

const STATES: Record<BatchSummary["state"], Style> = {
  open: { label: "Needs review", tone: "warn", icon: CircleDashed },
  ready: { label: "Ready to sign off", tone: "accent", icon: CircleDot },
  "signed-off": { label: "Signed off", tone: "good", icon: CircleCheck },
  stale: { label: "Changed since sign-off", tone: "warn", icon: TriangleAlert },
  broken: { label: "Cannot be read", tone: "bad", icon: CircleAlert },
};

function styleOf({ state, signoff }: BatchSummary): Style {
  if (state !== "signed-off" || !signoff) return STATES[state];
  if (signoff.result === "sent back") return { label: "Sent back", tone: "neutral", icon: Undo2 };
  if (signoff.result === "rejected") return { label: "Rejected", tone: "bad", icon: CircleX };
  return signoff.automatic ? { ...STATES[state], label: "Signed off automatically" } : STATES[state];
}

export function BatchBadges({ batch }: { batch: BatchSummary }): ReactNode {
  const { label, ...style } = styleOf(batch);
  return (
    <>
      <Badge {...style}>{label}</Badge>
      {batch.judgeAtWork && <Badge icon={Hourglass}>The judge may still be working</Badge>}
      {batch.readOnly && <Badge icon={Lock}>Read-only</Badge>}
    </>
  );
}
