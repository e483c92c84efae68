import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { PeopleOnlyButton } from "@/components/goal/people-only-button";
import { gameSentence } from "@/components/pair/game-wording";
import { StandingLine } from "@/components/shell/standing-line";
import { Card } from "@/components/ui/card";
import { batchQuery } from "@/lib/api/client/batches";
import { goalQuery } from "@/lib/api/client/goal";
import type { Ranking } from "@/lib/api/client/ranking";
import { asSentence } from "@/lib/contract/wording/as-sentence";
import { ImageLink, PairLink, Picture } from "./links";

const LEADERS_SHOWN = 4;
/** The page shows these in places of their own. */
const SHOWN_ELSEWHERE = ["open", "not-compared", "invalid", "image-missing", "dead-heat"];
const OBJECTIONS_SHOWN = 4;

function Pictures({ leaders }: { leaders: Ranking["ranking"] }): ReactNode {
  if (leaders.length === 0) return null;
  const isAlone = leaders.length === 1;
  return (
    <div className={clsx("grid shrink-0 gap-2", isAlone ? "sm:w-2/5" : "grid-cols-2 sm:w-1/2")}>
      {leaders.map((row) => (
        <ImageLink key={row.sha256} image={row} className="rounded-md">
          <Picture image={row} alt={row.file} size={isAlone ? "original" : "thumb"} className="aspect-4/3 rounded-md" />
        </ImageLink>
      ))}
    </div>
  );
}

/** The head of a batch's page: who leads, where the batch stands, and what to do next. */
export function Leader({ batchId, ranking }: { batchId: string; ranking: Ranking }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const { data: goal } = useQuery(goalQuery(batchId));
  if (!batch) return null;
  const leaders =
    ranking.games > 0 ? ranking.ranking.slice(0, Math.min(LEADERS_SHOWN, ranking.dead_heat?.size ?? 1)) : [];
  const objections = goal?.blockers.filter(({ code }) => !SHOWN_ELSEWHERE.includes(code)) ?? [];
  const canBegin = goal?.pairs === 0 && !batch.signoff && !batch.readOnly && batch.images > 1;
  return (
    <Card role="group" aria-label="Result" className="flex gap-x-8 gap-y-4 p-3 max-sm:flex-col sm:items-center">
      <Pictures leaders={leaders} />
      <div className="grid min-w-0 flex-1 grid-cols-1 justify-items-start gap-2 p-1 wrap-anywhere">
        {ranking.leaders && <h2 className="text-xl font-semibold tracking-tight text-pretty">{ranking.leaders}</h2>}
        <div className="text-sm text-muted empty:hidden">
          {ranking.dead_heat?.games.map(({ images: [left, right], ...game }) => (
            <p key={left.sha256 + right.sha256}>
              {gameSentence(game, left, right)}{" "}
              <PairLink left={left} right={right} className="link text-ink">
                Compare them
              </PairLink>
            </p>
          ))}
          {objections.slice(0, OBJECTIONS_SHOWN).map(({ message }, index) => (
            <p key={index}>{asSentence(message)}</p>
          ))}
        </div>
        {batch.error === null && (
          <StandingLine batch={batch} className="grid justify-items-start gap-3 *:[p]:font-normal" />
        )}
        {canBegin && (
          <p className="text-sm text-muted">
            A judge can compare these images, or people can rank them alone, a pair at a time.
          </p>
        )}
        <PeopleOnlyButton folder={batch} brief={batch.brief} isOffered={canBegin} />
      </div>
    </Card>
  );
}
