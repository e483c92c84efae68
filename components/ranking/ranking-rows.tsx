import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { RankingRow } from "@/lib/api/client/ranking";
import { unsettledGroups } from "./groups";

export function RankingRows({ rows }: { rows: RankingRow[] }): ReactNode {
  const strongest = rows[0]?.strength ?? 1;
  return (
    <div className="grid grid-cols-1 gap-2">
      {unsettledGroups(rows).map((group) => (
        <Card key={group[0]?.sha256} className="overflow-hidden">
          {group.length > 1 && (
            <p className="border-b bg-subtle px-3 py-1.5 text-xs text-muted">
              Ranks {group[0]?.rank} to {group.at(-1)?.rank}: order not established
            </p>
          )}
          <ol start={group[0]?.rank} className="divide-y">
            {group.map((row) => (
              <li key={row.sha256} className="flex items-center gap-3 p-2 pr-4">
                <span className="w-7 shrink-0 text-center font-medium text-muted tabular-nums">{row.rank}</span>
                <Thumbnail src={row.missing ? null : row.image} alt="" className="h-15 w-20 rounded-md" />
                <div className="min-w-0 flex-1">
                  <div className="flex flex-wrap items-baseline justify-between gap-x-3">
                    <span className="truncate font-medium">{row.file}</span>
                    <span className="text-xs text-muted tabular-nums">
                      {row.wins} won · {row.losses} lost · {row.ties} tied
                    </span>
                  </div>
                  <div className="mt-1 flex items-center gap-3">
                    <div className="h-1.5 flex-1 rounded-full bg-subtle">
                      <div
                        className="h-full rounded-full bg-accent"
                        style={{ width: `${(100 * row.strength) / strongest}%` }}
                      />
                    </div>
                    <span className="font-mono text-xs">
                      <span className="sr-only">Strength </span>
                      {row.strength.toFixed(3)}
                    </span>
                  </div>
                </div>
              </li>
            ))}
          </ol>
        </Card>
      ))}
    </div>
  );
}
