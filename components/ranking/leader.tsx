import clsx from "clsx";
import type { ReactNode } from "react";
import { gameSentence } from "@/components/pair/game-wording";
import { Card } from "@/components/ui/card";
import type { Ranking } from "@/lib/api/client/ranking";
import { HowSure, type CertaintyQuery } from "./how-sure";
import { ImageLink, PairLink, Picture } from "./links";
import { record } from "./wording";

const LEADERS_SHOWN = 4;

/** Who leads, and how firmly. */
export function Leader({ ranking, certainty }: { ranking: Ranking; certainty: CertaintyQuery }): ReactNode {
  const leaders = ranking.ranking.slice(0, Math.min(LEADERS_SHOWN, ranking.dead_heat?.size ?? 1));
  const [first] = leaders;
  if (!first || ranking.ranking.length < 2) return null;
  const isAlone = leaders.length === 1;
  return (
    <Card className="flex gap-x-6 gap-y-4 p-3 max-md:flex-col md:items-center">
      <div
        className={clsx(
          "grid shrink-0 gap-2",
          isAlone ? "md:w-64" : "grid-cols-2 md:w-96",
          leaders.length === 2 && "lg:w-128",
        )}
      >
        {leaders.map((row) => (
          <ImageLink key={row.sha256} image={row} className="rounded-md">
            <Picture
              image={row}
              alt={row.file}
              size={isAlone ? "preview" : "thumb"}
              className={clsx("aspect-4/3 rounded-md", isAlone && "max-md:aspect-2/1")}
            />
          </ImageLink>
        ))}
      </div>
      <div className="min-w-0 flex-1 max-md:px-1 md:pr-3">
        <h2 className="text-lg font-semibold text-pretty wrap-anywhere">{ranking.leaders}</h2>
        {ranking.games > 0 && (
          <>
            <div className="mt-1 text-sm wrap-anywhere text-muted">
              {ranking.dead_heat?.games.map(({ images: [left, right], ...game }) => (
                <p key={left.sha256 + right.sha256}>
                  <PairLink left={left} right={right} className="link text-ink">
                    Head to head
                  </PairLink>
                  . {gameSentence(game, { file: `#${left.rank}` }, { file: `#${right.rank}` })}
                </p>
              ))}
              {isAlone && (
                <p>
                  {record(first)}.{first.judge_rank > 1 && ` The judge alone ranked it ${first.judge_rank}.`}
                </p>
              )}
            </div>
            {!ranking.caveat && <HowSure ranking={ranking} query={certainty} />}
          </>
        )}
      </div>
    </Card>
  );
}
