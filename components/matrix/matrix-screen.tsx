"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { GameMark, RESULT_STYLES } from "@/components/pair/game-mark";
import { NothingRanked } from "@/components/ranking/nothing-ranked";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { matrixQuery } from "@/lib/api/client/ranking";
import { GAME_RESULTS, type GameView } from "@/lib/ranking/game-view";
import { MatrixGrid } from "./matrix-grid";
import { WindowControl } from "./window-control";

const LEGEND: (GameView & { label: string })[] = [
  ...GAME_RESULTS.map((result) => ({ result, by: "judge" as const, label: RESULT_STYLES[result].label })),
  { result: "unmet", by: "ruled", label: "Decided by people" },
  { result: "unmet", by: "reversed", label: "Judge reversed" },
];

export function MatrixScreen({ batchId }: { batchId: string }): ReactNode {
  const address = useAddress();
  const query = useQuery(matrixQuery(batchId, address.number("row"), address.number("column")));
  return (
    <Loaded query={query}>
      {(matrix) =>
        matrix.total === 0 ? (
          <NothingRanked />
        ) : (
          <Section
            title="Win matrix"
            description="Each row against each column, in rank order. A cell opens its pair."
            actions={
              matrix.total > matrix.size &&
              (["row", "column"] as const).map((axis) => (
                <WindowControl
                  key={axis}
                  axis={axis}
                  matrix={matrix}
                  onMove={(rank) => address.change({ [axis]: rank })}
                />
              ))
            }
          >
            <MatrixGrid matrix={matrix} moveWindow={(corner) => address.change({ ...corner })} />
            <ul aria-label="Legend" className="mt-3 flex flex-wrap gap-x-4 gap-y-2 text-xs text-muted">
              {LEGEND.filter(
                ({ result }) => result !== "unknown" || matrix.cells.flat().some((cell) => cell?.result === result),
              ).map(({ label, ...game }) => (
                <li key={label} className="flex items-center gap-1.5">
                  <GameMark {...game} className="size-6 overflow-hidden rounded-sm border" />
                  {label}
                </li>
              ))}
            </ul>
          </Section>
        )
      }
    </Loaded>
  );
}
