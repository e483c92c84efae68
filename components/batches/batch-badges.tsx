import {
  Archive,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  Hourglass,
  Images,
  Lock,
  TriangleAlert,
  Undo2,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { BatchSummary } from "@/lib/api/client/batches";
import type { Stage } from "@/lib/standing/stage";

const AT_WORK = "The judge may still be working";

const STYLES: Record<Stage, { label: string; tone: Tone; icon: LucideIcon }> = {
  broken: { label: "Needs repair", tone: "bad", icon: CircleAlert },
  uncompared: { label: "Not compared", tone: "neutral", icon: Images },
  judging: { label: AT_WORK, tone: "neutral", icon: Hourglass },
  review: { label: "Needs review", tone: "warn", icon: CircleDashed },
  decide: { label: "Needs a decision", tone: "warn", icon: CircleHelp },
  ready: { label: "Ready to sign off", tone: "accent", icon: CircleDot },
  "sent-back": { label: "Sent back", tone: "neutral", icon: Undo2 },
  accepted: { label: "Accepted", tone: "good", icon: CircleCheck },
  rejected: { label: "Rejected", tone: "bad", icon: CircleX },
  stale: { label: "Changed since sign-off", tone: "warn", icon: TriangleAlert },
  archived: { label: "Archived", tone: "neutral", icon: Archive },
};

export function BatchBadges({ batch }: { batch: BatchSummary }): ReactNode {
  const { label, ...style } = STYLES[batch.stage];
  return (
    <>
      <Badge {...style}>{label}</Badge>
      {batch.judgeAtWork && batch.stage !== "judging" && <Badge icon={Hourglass}>{AT_WORK}</Badge>}
      {batch.round > 1 && <Badge>Round {batch.round}</Badge>}
      {batch.readOnly && <Badge icon={Lock}>Read-only</Badge>}
    </>
  );
}
