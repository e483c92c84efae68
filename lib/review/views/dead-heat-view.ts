import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { gameBetween, type GameView } from "../../ranking/game-view.ts";
import { leadersOf } from "../../ranking/standings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { rankedImageAt, type RankedImage } from "./ranked-image.ts";

/** Before any game, all of a batch is level. Only this many leaders' games with each other are listed. */
const LEADERS_LISTED = 4;

export interface DeadHeatView {
  size: number;
  /** `result` is the first image's. */
  games: (GameView & { images: [RankedImage, RankedImage] })[];
}

/** The images that share the top strength, with their head-to-head results; null if one leads alone. */
export function viewDeadHeat(batch: ServedBatch, snapshot: Snapshot): DeadHeatView | null {
  const level = leadersOf(snapshot.ranked.standings);
  if (level.length < 2) return null;
  const leaders = level.slice(0, LEADERS_LISTED).map((image) => rankedImageAt(batch, snapshot, image));
  const games = leaders.flatMap((first, index) =>
    leaders.slice(index + 1).map((second): DeadHeatView["games"][number] => ({
      images: [first, second],
      ...gameBetween(batch.ledger, first.sha256, second.sha256),
    })),
  );
  return { size: level.length, games };
}
