import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { baseName, count } from "@/components/ui/wording";
import { goalQuery, type GoalView } from "@/lib/api/client/goal";
import type { Certainty, Ranking } from "@/lib/api/client/ranking";
import { MEANING_OF_MET } from "@/lib/triage/stop-signal";
import { PairLink } from "./links";
import { chance, span } from "./wording";

const REVERSALS_NAMED = 4;

function Figure({ label, value, children }: { label: string; value: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-sm font-medium">{label}</dt>
      <dd className="text-xl font-semibold tracking-tight tabular-nums">{value}</dd>
      <dd className="text-sm wrap-anywhere text-muted">{children}</dd>
    </div>
  );
}

function OpenFigure({ met, kept, signal }: GoalView): ReactNode {
  return (
    <Figure
      label="Chance that the top stays"
      value={met === "certain" ? "Certain" : kept === null ? "Open" : chance(kept)}
    >
      {met ? MEANING_OF_MET[met] : signal}. This takes the judge’s decisions as they are.
    </Figure>
  );
}

function Reversals({ count: amount, fewest, winner, games }: NonNullable<Certainty["reversals"]>): ReactNode {
  return (
    <Figure label="Comparisons that the lead rests on" value={amount}>
      {baseName(winner.file)} would be first if {amount === 1 ? "this one" : "these"} had gone the other way:{" "}
      {games.slice(0, REVERSALS_NAMED).map(([left, right], index) => (
        <span key={index}>
          {index > 0 && ", "}
          <PairLink left={left} right={right} className="link text-ink">
            {baseName(left.file)} over {baseName(right.file)}
          </PairLink>
        </span>
      ))}
      {amount > REVERSALS_NAMED && ` and ${amount - REVERSALS_NAMED} more`}.{!fewest && " Fewer might do."}
    </Figure>
  );
}

function LeaderFigures({ ranking, certainty }: { ranking: Ranking; certainty: Certainty | undefined }): ReactNode {
  const level = ranking.dead_heat?.size ?? 1;
  const best = certainty?.images.slice(0, level).reduce((sum, image) => sum + image.best, 0);
  const who = level > 1 ? `one of the ${count(level, "leader")}` : "the leader";
  return (
    <>
      <Figure label="Chance of being best" value={best === undefined ? "…" : chance(best)}>
        Any comparison can go wrong. This is how likely {who} would be first if all were repeated many times.
      </Figure>
      {level === 1 && (
        <Figure label="Likely rank" value={certainty?.images[0] ? span(certainty.images[0].interval) : "…"}>
          The leader’s true rank is in this range nine times out of ten.
        </Figure>
      )}
      {certainty?.reversals && <Reversals {...certainty.reversals} />}
    </>
  );
}

interface Props {
  batchId: string;
  ranking: Ranking;
  /** `data` is undefined until the figures are those of the ranking on screen. */
  certainty: Pick<UseQueryResult<Certainty>, "data" | "error" | "refetch">;
}

/** How sure the ranking is, with a sentence on what each figure means. */
export function Statistics({ batchId, ranking, certainty: { data, error, refetch } }: Props): ReactNode {
  const { data: goal } = useQuery(goalQuery(batchId));
  const hasChances = ranking.games > 0 && !ranking.caveat;
  return (
    <Card role="group" aria-label="Statistics" aria-busy={hasChances && !data && !error} className="mb-4 p-4">
      <dl className="grid grid-cols-1 gap-x-8 gap-y-4 sm:grid-cols-2 lg:grid-cols-4">
        {goal && <OpenFigure {...goal} />}
        {hasChances && (data || !error) && <LeaderFigures ranking={ranking} certainty={data} />}
      </dl>
      {error && !data && (
        <p role="alert" className="mt-4 flex flex-wrap items-center gap-2 text-sm text-muted">
          The chances could not be worked out. {error.message}
          <Button size="sm" onClick={() => void refetch()}>
            Try again
          </Button>
        </p>
      )}
      <p className="mt-4 border-t pt-3 text-sm text-muted">
        Below, an image with twice the strength of another is expected to beat it two times out of three.
      </p>
    </Card>
  );
}
