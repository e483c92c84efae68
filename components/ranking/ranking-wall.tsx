import { Fragment, type ReactNode } from "react";
import { FitBadge } from "@/components/fit/fit-badge";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { FileName } from "@/components/ui/file-name";
import { namesOf } from "@/components/ui/wording";
import type { Ranking } from "@/lib/api/client/ranking";
import { cutLabel } from "@/lib/standing/row-groups";
import { CutLine } from "./cut-line";
import { ImageLink, Picture } from "./links";
import { Move } from "./move";
import { record } from "./wording";

/** A small batch, as large pictures from the best down. */
export function RankingWall({ ranking: { ranking, cut } }: { ranking: Ranking }): ReactNode {
  const line = cut && cutLabel(cut);
  const names = namesOf(ranking);
  return (
    <ol aria-label="Ranking" className="grid grid-cols-2 gap-3 md:grid-cols-3 md:gap-4 xl:grid-cols-4">
      {ranking.map((row, index) => {
        const isInGoal = cut !== null && row.rank <= cut.rank;
        return (
          <Fragment key={row.sha256}>
            <li value={row.rank}>
              <Card className={`h-full overflow-hidden ${isInGoal ? "border-ink ring-1 ring-ink" : ""}`}>
                <ImageLink image={row} className="block h-full -outline-offset-2 hover:bg-canvas">
                  <Picture image={row} className="aspect-square w-full" />
                  <span className="grid grid-cols-1 gap-0.5 p-2.5">
                    <span className="flex items-center gap-2">
                      <span className="text-lg font-semibold tabular-nums">{row.rank}</span>
                      <FileName name={names[index]!} className="font-medium" />
                      <Move rank={row.rank} judgeRank={row.judge_rank} />
                    </span>
                    <span className="text-xs text-muted">{record(row)}</span>
                    <span className="mt-1 flex flex-wrap gap-1 empty:hidden">
                      {isInGoal && !line && (
                        <Badge tone="accent">{cut.settled && cut.rank === 1 ? "Winner" : "In the lead"}</Badge>
                      )}
                      {row.fit && <FitBadge verdict={row.fit} />}
                      {row.missing && <Badge tone="bad">Missing</Badge>}
                    </span>
                  </span>
                </ImageLink>
              </Card>
            </li>
            {line && row.rank === cut.rank && (
              <li className="col-span-full">
                <CutLine>{line}</CutLine>
              </li>
            )}
          </Fragment>
        );
      })}
    </ol>
  );
}
