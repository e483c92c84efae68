"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { certaintyQuery, rankingQuery } from "@/lib/api/client/ranking";
import { Leader } from "./leader";
import { NotCompared } from "./not-compared";
import { NothingRanked } from "./nothing-ranked";
import { OpenQuestions } from "./open-questions";
import { RankingList } from "./ranking-list";

const NOTICES_LISTED = 8;

function cut(lines: string[]): string[] {
  const rest = lines.length - NOTICES_LISTED;
  return rest > 1 ? [...lines.slice(0, NOTICES_LISTED), `and ${rest} more`] : lines;
}

export function RankingScreen({ batchId }: { batchId: string }): ReactNode {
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
              No chain of games joins them, so the order between groups is a guess. One game between two groups joins
              them.
            </Notice>
          )}
          {ranking.ranking.length === 0 ? (
            ranking.uncompared.length > 0 ? (
              <NotCompared images={ranking.uncompared} />
            ) : (
              <NothingRanked />
            )
          ) : (
            <>
              <Leader ranking={ranking} certainty={{ ...certainty, data: figures }} />
              <NotCompared images={ranking.uncompared} />
              <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
                <RankingList ranking={ranking} certainty={figures} />
                <OpenQuestions ranking={ranking} />
              </div>
            </>
          )}
        </div>
      )}
    </Loaded>
  );
}
