import clsx from "clsx";
import type { ReactNode } from "react";
import { PairLink, Picture } from "@/components/ranking/links";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { addressOf, useAddress } from "@/components/ui/use-address";
import { count, namesOf } from "@/components/ui/wording";
import type { CycleGroup, RankedImage } from "@/lib/api/client/ranking";
import { CycleGraph, type Arrow } from "./cycle-graph";

type Upset = CycleGroup["upsets"][number];

const keyOf = ({ cycle: [winner, loser] }: Upset): string => addressOf([winner!, loser!]);

/** The whole group with one cycle picked out; or, where the group is too large to draw, that cycle alone. */
function drawingOf({ graph }: CycleGroup, { cycle, length }: Upset): { images: RankedImage[]; arrows: Arrow[] } {
  const after = (index: number): number => (index + 1) % cycle.length;
  if (!graph) {
    const isCut = length > cycle.length;
    return {
      images: cycle,
      arrows: cycle.map((_, at) => ({ ends: [at, after(at)], elided: isCut && after(at) === 0 })),
    };
  }
  const beaten = new Map(cycle.map(({ rank }, index) => [rank, cycle[after(index)]!.rank]));
  const rankAt = (index: number): number | null => graph.images[index]!.rank;
  return {
    images: graph.images,
    arrows: graph.wins.map((ends) => ({ ends, faint: beaten.get(rankAt(ends[0])) !== rankAt(ends[1]) })),
  };
}

function describe({ cycle, length }: Upset): string {
  const rest = length > cycle.length ? [`${length - cycle.length} more`] : [];
  const names = namesOf(cycle);
  return [...names, ...rest, names[0]].join(" → ");
}

function remarkOn({ length, by, accepted }: Upset): string {
  return [`Cycle of ${length}`, by !== "judge" && "decided by people", accepted && "people found no order either"]
    .filter(Boolean)
    .join(" · ");
}

export function CycleGroupCard({ group }: { group: CycleGroup }): ReactNode {
  const address = useAddress();
  const parameter = `from${group.ranks[0]}`;
  const followed = group.upsets.find((upset) => keyOf(upset) === address.text(parameter)) ?? group.upsets[0]!;
  return (
    <Card className="overflow-clip grid grid-cols-1 md:grid-cols-[26rem_minmax(0,1fr)]">
      <figure className="self-start p-4 md:sticky md:top-0">
        <CycleGraph {...drawingOf(group, followed)} label={`Each beat the next: ${describe(followed)}`} />
        <figcaption className="mt-1 text-center text-xs wrap-anywhere text-muted">{describe(followed)}</figcaption>
      </figure>
      <div className="max-md:border-t md:border-l">
        <div className="border-b px-4 py-3">
          <h3 className="font-semibold">
            {count(group.size, "image")} from rank {group.ranks[0]} to {group.ranks[1]}
          </h3>
          <p className="text-sm text-muted">
            {count(group.upsetCount, "win goes", "wins go")} against the ranking.
            {group.upsetCount > 1 && " Choose one to see its shortest cycle."}
          </p>
        </div>
        <ul className="text-sm">
          {group.upsets.map((upset) => {
            const [winner, loser] = upset.cycle as [RankedImage, RankedImage];
            const title = namesOf([winner, loser]).join(" beat ");
            const isFollowed = upset === followed;
            return (
              <li
                key={keyOf(upset)}
                className={clsx(
                  "flex items-center border-b pr-3 max-md:last:border-b-0",
                  isFollowed && "bg-canvas shadow-[inset_2px_0_var(--color-ink)]",
                )}
              >
                <button
                  type="button"
                  aria-pressed={isFollowed}
                  onClick={() => address.change({ [parameter]: keyOf(upset) })}
                  className="flex min-w-0 flex-1 items-center gap-1 py-2 pr-2 pl-4 text-left -outline-offset-2"
                >
                  <Picture image={winner} cover />
                  <Picture image={loser} cover />
                  <span className="ml-2 grid">
                    <span className="font-medium wrap-anywhere">{title}</span>
                    <span className="text-xs text-muted">{remarkOn(upset)}</span>
                  </span>
                </button>
                <PairLink
                  left={winner}
                  right={loser}
                  aria-label={`Review: ${title}`}
                  className={buttonClass({ size: "sm" })}
                >
                  Review
                </PairLink>
              </li>
            );
          })}
        </ul>
      </div>
    </Card>
  );
}
