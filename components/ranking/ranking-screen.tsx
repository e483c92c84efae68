"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartNoAxesColumn } from "lucide-react";
import type { ReactNode } from "react";
import { GoalControls } from "@/components/goal/goal-controls";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import { certaintyQuery, rankingQuery } from "@/lib/api/client/ranking";
import { Leader } from "./leader";
import { NotCompared } from "./not-compared";
import { NothingRanked } from "./nothing-ranked";
import { OpenQuestions } from "./open-questions";
import { RankingList } from "./ranking-list";
import { RankingWall } from "./ranking-wall";
import { Statistics } from "./statistics";

const NOTICES_LISTED = 8;
/** More pictures than this are too many to take in, and become rows. */
const LARGEST_WALL = 24;

function cut(lines: string[]): string[] {
  const rest = lines.length - NOTICES_LISTED;
  return rest > 1 ? [...lines.slice(0, NOTICES_LISTED), `and ${rest} more`] : lines;
}

export function RankingScreen({ batchId }: { batchId: string }): ReactNode {
  const address = useAddress();
  const hasFigures = address.text("statistics") !== "";
  const query = useQuery(rankingQuery(batchId));
  // It takes a large batch seconds, and would slow the ranking down.
  const certainty = useQuery({ ...certaintyQuery(batchId), enabled: query.data !== undefined });
  // The two are fetched apart, and figures of another revision would contradict the rows.
  const figures = certainty.data?.subject === query.data?.subject ? certainty.data : undefined;
  const groups = figures?.groups.length ?? 1;
  return (
    <Loaded query={query}>
      {(ranking) => (
        <div className="grid grid-cols-1 gap-6">
          {ranking.problems.length > 0 && (
            <Notice tone="bad" title="verdict.json is not valid" items={cut(ranking.problems)} />
          )}
          {ranking.warnings.length > 0 && (
            <Notice tone="warn" title="Not everything could be used" items={cut(ranking.warnings)} />
          )}
          {ranking.caveat && <Notice title="Ranked from the verdict alone">{ranking.caveat}</Notice>}
          {groups > 1 && ranking.games > 0 && (
            <Notice tone="warn" title={`${count(groups, "group")} of images never met, and cannot be compared`}>
              No image of one group was compared with any of another, so the order between them is a guess. One
              comparison would join them.
            </Notice>
          )}
          <Leader batchId={batchId} ranking={ranking} />
          <NotCompared images={ranking.uncompared} />
          {ranking.ranking.length > 0 ? (
            <Section
              title="Ranking"
              description={`${count(ranking.ranking.length, "image")}, ${count(ranking.games, "comparison")}`}
              actions={
                <div className="flex flex-wrap items-end gap-3">
                  <GoalControls batchId={batchId} />
                  <Button aria-pressed={hasFigures} onClick={() => address.change({ statistics: hasFigures ? "" : 1 })}>
                    <ChartNoAxesColumn />
                    Statistics
                  </Button>
                </div>
              }
            >
              {hasFigures ? (
                <>
                  <Statistics batchId={batchId} ranking={ranking} certainty={{ ...certainty, data: figures }} />
                  <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
                    <RankingList hasFigures ranking={ranking} certainty={figures} />
                    <OpenQuestions ranking={ranking} />
                  </div>
                </>
              ) : ranking.ranking.length > LARGEST_WALL || address.text("q") ? (
                <RankingList hasFigures={false} ranking={ranking} certainty={figures} />
              ) : (
                <RankingWall ranking={ranking} />
              )}
            </Section>
          ) : (
            ranking.uncompared.length === 0 && <NothingRanked />
          )}
        </div>
      )}
    </Loaded>
  );
}
