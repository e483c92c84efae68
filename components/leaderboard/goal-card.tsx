import { useState, type ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { LeaderboardView } from "@/lib/api/client/leaderboard";
import { basisSentence, narrowerSentence } from "@/lib/leaderboard/wording";
import { GoalDialog } from "./goal-dialog";
import { studyRoomLink } from "./links";

/** What people's figures rest on, and the way to more of them. */
export function GoalCard({ board }: { board: LeaderboardView }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const { goal, narrower, folder } = board;
  return (
    <Card className="flex flex-wrap items-center gap-x-6 gap-y-3 p-4">
      <div className="min-w-0 flex-1 basis-80 text-sm">
        {goal && <p className="font-medium">{goal.headline}</p>}
        <p className="text-muted">
          {basisSentence(board)} {narrower && narrowerSentence(narrower)}
        </p>
      </div>
      <div className="flex flex-wrap gap-2">
        <Button variant={goal ? "secondary" : "primary"} onClick={() => setEditing(true)}>
          {goal ? "Change the goal" : "Ask people which is best"}
        </Button>
        {goal?.stage === "asking" && (
          <LinkButton href={studyRoomLink(folder)} prefetch={false} variant="primary">
            Review
          </LinkButton>
        )}
      </div>
      {isEditing && <GoalDialog board={board} onClose={() => setEditing(false)} />}
    </Card>
  );
}
