"use client";

import { useQuery } from "@tanstack/react-query";
import { ListOrdered } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { rankingQuery } from "@/lib/api/client/ranking";
import { Leader } from "./leader";
import { OpenQuestions } from "./open-questions";
import { RankingRows } from "./ranking-rows";

export function RankingScreen({ batchId }: { batchId: string }): ReactNode {
  const query = useQuery(rankingQuery(batchId));
  return (
    <Loaded query={query}>
      {(ranking) => (
        <div className="grid grid-cols-1 gap-6">
          {ranking.problems.length > 0 && (
            <Notice tone="bad" title="verdict.json is not valid" items={ranking.problems} />
          )}
          {ranking.warnings.length > 0 && (
            <Notice tone="warn" title="Not everything could be used" items={ranking.warnings} />
          )}
          {ranking.ranking.length === 0 ? (
            <EmptyState icon={ListOrdered} title="Nothing to rank yet">
              The judge has compared no pair of this batch.
            </EmptyState>
          ) : (
            <>
              <Leader ranking={ranking} />
              <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
                <Section title="Ranking" description="Strongest first, by a Bradley-Terry fit of every game">
                  <RankingRows rows={ranking.ranking} />
                </Section>
                <OpenQuestions ranking={ranking} />
              </div>
            </>
          )}
        </div>
      )}
    </Loaded>
  );
}
