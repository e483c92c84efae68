import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/icon-button";
import type { Tone } from "@/components/ui/tone";
import { addressOf, useAddress } from "@/components/ui/use-address";
import type { Disagreement } from "@/lib/api/client/team";
import { DisagreementCard } from "./disagreement-card";

const STATES: Record<Disagreement["state"], { label: string; tone: Tone }> = {
  disputed: { label: "Waits for you", tone: "warn" },
  split: { label: "Waits for a third vote, or you", tone: "neutral" },
  settled: { label: "Settled", tone: "good" },
};

const GONE = { label: "Changed meanwhile, and left this list", tone: "neutral" } as const;

interface Place {
  entry: Disagreement;
  index: number;
  isRuled: boolean;
}

function keyOf({ batch, images }: Disagreement): string {
  return `${batch.id}-${addressOf(images)}`;
}

/** One of some disagreements, with the way to the others. */
export function Queue({
  disagreements,
  onRuled,
}: {
  disagreements: Disagreement[];
  onRuled: (said: string) => void;
}): ReactNode {
  const address = useAddress();
  const indexOf = (key: string): number => disagreements.findIndex((entry) => keyOf(entry) === key);
  const placeAt = (index: number): Place => ({ entry: disagreements[index]!, index, isRuled: false });
  const last = disagreements.length - 1;
  const asked = address.text("question");
  const [place, setPlace] = useState(() => placeAt(Math.max(0, indexOf(asked))));
  const goTo = (to: number): void => setPlace(placeAt(Math.min(to, last)));
  // Only the lead replaces the question on screen, whatever joins or leaves the queue meanwhile.
  const key = keyOf(place.entry);
  const index = indexOf(key);
  const isGone = index < 0;
  if (isGone && place.isRuled) goTo(place.index);
  else if (!isGone && disagreements[index] !== place.entry) setPlace({ ...place, entry: disagreements[index]!, index });
  const current = place.entry;
  const { label, tone } = isGone ? GONE : STATES[current.state];
  const [previous, next] = isGone ? [place.index - 1, place.index] : [index - 1, index + 1];

  const share = useEffectEvent(() => address.change({ question: key }));
  useEffect(() => share(), [key, asked]);
  function ruled(said: string): void {
    setPlace((now) => ({ ...now, isRuled: keyOf(now.entry) === key }));
    onRuled(said);
  }
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-1">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex flex-wrap items-center gap-x-2">
            <h2 className="font-semibold wrap-anywhere">
              <Link href={`/batches/${current.batch.id}`} className="link">
                {current.batch.name}
              </Link>
            </h2>
            <Badge tone={tone}>{label}</Badge>
          </div>
          <p className="line-clamp-2 text-sm wrap-anywhere text-muted">
            <BriefLine text={current.batch.brief} />
          </p>
        </div>
        <div className="flex items-center gap-1 text-sm text-muted tabular-nums">
          <IconButton icon={ChevronLeft} label="Previous" disabled={previous < 0} onClick={() => goTo(previous)} />
          {isGone ? `${disagreements.length} more` : `${index + 1} of ${disagreements.length}`}
          <IconButton icon={ChevronRight} label="Next" disabled={!isGone && next > last} onClick={() => goTo(next)} />
        </div>
      </div>
      <DisagreementCard key={key} disagreement={current} onRuled={ruled} />
    </>
  );
}
