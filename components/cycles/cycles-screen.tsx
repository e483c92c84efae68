"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, RefreshCwOff } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import { cyclesQuery } from "@/lib/api/client/ranking";
import { CycleGroupCard } from "./cycle-group";

export function CyclesScreen({ batchId }: { batchId: string }): ReactNode {
  const address = useAddress();
  const query = useQuery(cyclesQuery(batchId, address.number("page")));
  return (
    <Loaded query={query}>
      {({ groups, groupCount, triangles, page, pages, caveat }) =>
        groupCount === 0 ? (
          <EmptyState icon={RefreshCwOff} title={caveat ? "The cycles are unknown" : "No cycles"}>
            {caveat ?? "No chain of wins, of any length, leads back to where it began."}
          </EmptyState>
        ) : (
          <Section
            title={`Wins run in circles in ${count(groupCount, "group")} of images`}
            description={`${count(triangles, "cycle")} of three. An arrow points from winner to loser, and is dashed where it goes against the ranking.`}
            actions={
              pages > 1 && (
                <>
                  <IconButton
                    icon={ChevronLeft}
                    label="Previous page"
                    disabled={page === 1}
                    onClick={() => address.change({ page: page - 1 })}
                  />
                  <span role="status" className="text-sm text-muted tabular-nums">
                    Page {page} of {pages}
                  </span>
                  <IconButton
                    icon={ChevronRight}
                    label="Next page"
                    disabled={page === pages}
                    onClick={() => address.change({ page: page + 1 })}
                  />
                </>
              )
            }
          >
            <div className="grid grid-cols-1 gap-4">
              {groups.map((group) => (
                <CycleGroupCard key={group.ranks[0]} group={group} />
              ))}
            </div>
          </Section>
        )
      }
    </Loaded>
  );
}
