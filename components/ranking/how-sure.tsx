import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { baseName, count } from "@/components/ui/wording";
import type { Certainty, Ranking } from "@/lib/api/client/ranking";
import { PairLink } from "./links";
import { chance, span } from "./wording";

const REVERSALS_NAMED = 4;

function Figure({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col-reverse justify-end">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="text-xl font-semibold tracking-tight tabular-nums">{children}</dd>
    </div>
  );
}

function Reversals({ count: amount, fewest, winner, games }: NonNullable<Certainty["reversals"]>): ReactNode {
  return (
    <p className="mt-3 text-sm wrap-anywhere text-muted">
      Reversing {count(amount, "game")} would put {baseName(winner.file)} first: the {amount === 1 ? "win" : "wins"} of{" "}
      {games.slice(0, REVERSALS_NAMED).map(([left, right], index) => (
        <span key={index}>
          {index > 0 && ", "}
          <PairLink left={left} right={right} className="link whitespace-nowrap text-ink">
            #{left.rank} over #{right.rank}
          </PairLink>
        </span>
      ))}
      {amount > REVERSALS_NAMED && ` and ${amount - REVERSALS_NAMED} more`}.{!fewest && " Fewer might do."}
    </p>
  );
}

/** `data` is undefined until the figures are those of the ranking on screen. */
export type CertaintyQuery = Pick<UseQueryResult<Certainty>, "data" | "error" | "refetch">;

/** The leader's figures, which come after the ranking. */
export function HowSure({ ranking, query }: { ranking: Ranking; query: CertaintyQuery }): ReactNode {
  const certainty = query.data;
  const leader = certainty?.images[0];
  if (query.error && !certainty) {
    return (
      <p role="alert" className="mt-4 flex flex-wrap items-center gap-2 border-t pt-4 text-sm text-muted">
        How sure this is could not be worked out. {query.error.message}
        <Button size="sm" onClick={() => void query.refetch()}>
          Try again
        </Button>
      </p>
    );
  }
  const level = ranking.dead_heat?.size ?? 0;
  const together = certainty?.images.slice(0, level).reduce((sum, { best }) => sum + best, 0);
  const reversals = certainty?.reversals;
  return (
    <div aria-busy={!certainty} className="mt-4 border-t pt-4">
      <dl className="flex gap-x-6 sm:gap-x-10">
        {level > 0 ? (
          <Figure label="chance that one of them is best">{together === undefined ? "…" : chance(together)}</Figure>
        ) : (
          <>
            <Figure label="chance of being best">{leader ? chance(leader.best) : "…"}</Figure>
            <Figure label="rank, 90% interval">{leader ? span(leader.interval) : "…"}</Figure>
            {reversals && (
              <Figure label={`reversed ${reversals.count === 1 ? "game changes" : "games change"} the winner`}>
                {reversals.count}
              </Figure>
            )}
          </>
        )}
      </dl>
      {reversals && <Reversals {...reversals} />}
    </div>
  );
}
