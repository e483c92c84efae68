import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName, count } from "@/components/ui/wording";
import type { Ranking } from "@/lib/api/client/ranking";

/** Who leads, and how firmly, in a sentence. */
export function Leader({ ranking }: { ranking: Ranking }): ReactNode {
  const [first, second] = ranking.ranking;
  if (!first || !second) return null;
  const [leader, runnerUp] = [baseName(first.file), baseName(second.file)];
  const level = first.strength === second.strength;
  const firmness = first.close_to_next ? `leads, but its place above ${runnerUp} is not established` : "leads clearly";
  return (
    <Card className="flex items-center gap-x-6 gap-y-3 p-3 max-sm:flex-col max-sm:items-stretch">
      <Thumbnail src={first.missing ? null : first.image} alt={first.file} className="aspect-4/3 rounded-md sm:w-64" />
      <div className="min-w-0">
        <h2 className="text-lg font-semibold wrap-anywhere">
          {level ? `${leader} and ${runnerUp} are level.` : `${leader} ${firmness}.`}
        </h2>
        <p className="mt-1 text-muted">
          {count(first.wins, "win")}, {count(first.losses, "loss", "losses")} and {count(first.ties, "tie")}, of{" "}
          {count(ranking.games, "game")} among {count(ranking.ranking.length, "image")}.
          {ranking.top_in_cycle && " It is part of a cycle."}
        </p>
      </div>
    </Card>
  );
}
