import { useState, type ReactNode } from "react";
import { RESULT_STYLES } from "@/components/pair/game-mark";
import { gameSentence } from "@/components/pair/game-wording";
import { PairLink, Picture } from "@/components/ranking/links";
import { Button } from "@/components/ui/button";
import { baseName } from "@/components/ui/wording";
import type { ImageRecord } from "@/lib/api/client/ranking";
import type { GameResult } from "@/lib/ranking/game-view";

const GAMES_AT_A_TIME = 48;
const RESULTS: GameResult[] = ["lost", "abstained", "tied", "won", "waiting"];

function GamesWith({ image, result }: { image: ImageRecord; result: GameResult }): ReactNode {
  const [shown, setShown] = useState(GAMES_AT_A_TIME);
  const games = image.games.filter((game) => game.result === result);
  if (games.length === 0) return null;
  return (
    <div className="grid gap-x-4 gap-y-2 border-t py-3">
      <h3 className="text-sm font-medium">
        {RESULT_STYLES[result].label} <span className="font-normal text-muted tabular-nums">{games.length}</span>
      </h3>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-3">
        {games.slice(0, shown).map(({ opponent, ...game }) => (
          <li key={opponent.sha256}>
            <PairLink
              left={image}
              right={opponent}
              title={gameSentence(game, image, opponent)}
              className="block rounded-md text-xs hover:underline"
            >
              <Picture image={opponent} className="mb-1 aspect-4/3 rounded-md" />
              <span className="block truncate">{baseName(opponent.file)}</span>
              {game.by !== "judge" && (
                <span className="text-muted">
                  {game.by === "ruled" ? "Decided by people" : "People overruled the judge"}
                </span>
              )}
            </PairLink>
          </li>
        ))}
      </ul>
      {games.length > shown && (
        <Button size="sm" className="justify-self-start" onClick={() => setShown(2 * shown)}>
          Show more
        </Button>
      )}
    </div>
  );
}

/** An image's opponents by result. Each opens its pair. */
export function Games({ image }: { image: ImageRecord }): ReactNode {
  if (image.games.length === 0) return <p className="text-sm text-muted">None is recorded.</p>;
  return RESULTS.map((result) => <GamesWith key={result} image={image} result={result} />);
}
