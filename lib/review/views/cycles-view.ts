import { questionOf } from "../../contract/question.ts";
import { gameBetween, type GameView } from "../../ranking/game-view.ts";
import type { Ranked } from "../../ranking/report.ts";
import { scheduleOf, type Schedule } from "../../ranking/schedule.ts";
import { opponentsByResult, shortestCycle, tanglesOf, type Tangle, type Upset } from "../../ranking/tangles.ts";
import type { ServedBatch } from "../served-batch.ts";
import { rankedImageAt, type RankedImage } from "./ranked-image.ts";

const UPSETS_PER_PAGE = 20;
/** More thumbnails than this make no graph that anyone can read. */
const IMAGES_DRAWN = 10;

interface UpsetView {
  by: GameView["by"];
  cycle: RankedImage[];
  length: number;
  accepted: boolean;
}

interface TangleView {
  size: number;
  ranks: [number, number];
  graph: { images: RankedImage[]; wins: [number, number][] } | null;
  upsetCount: number;
  upsets: UpsetView[];
}

interface CyclesView {
  triangles: number;
  groupCount: number;
  upsetCount: number;
  page: number;
  pages: number;
  groups: TangleView[];
  caveat?: string;
}

function surveyOf({ games, standings }: Ranked): { schedule: Schedule; tangles: Tangle[] } {
  const schedule = scheduleOf(games);
  return { schedule, tangles: tanglesOf(schedule, standings.place) };
}

/** The groups of images that beat each other in rings, a page of their wins against the ranking at a time. */
export async function viewCycles(batch: ServedBatch, wantedPage: number): Promise<CyclesView> {
  const snapshot = await batch.snapshot();
  const { standings } = snapshot.ranked;
  const { caveat } = snapshot.report;
  const { schedule, tangles } = await batch.tangles.of(standings, () => surveyOf(snapshot.ranked));
  const at = (image: number): RankedImage => rankedImageAt(batch, snapshot, image);

  function viewUpset(upset: Upset): UpsetView {
    const ring = shortestCycle(schedule, upset);
    const cycle = ring.slice(0, IMAGES_DRAWN).map(at);
    const hashes = cycle.map(({ sha256 }) => sha256);
    const { by } = gameBetween(batch.ledger, hashes[0]!, hashes[1]!);
    return { by, cycle, length: ring.length, accepted: batch.journal.acceptedCycles.has(questionOf(hashes).key) };
  }

  function graphOf({ images }: Tangle): TangleView["graph"] {
    if (images.length > IMAGES_DRAWN) return null;
    const wins = images.flatMap((winner, index) =>
      [...opponentsByResult(schedule, winner, 1)].map((loser): [number, number] => [index, images.indexOf(loser)]),
    );
    return { images: images.map(at), wins: wins.filter(([, loser]) => loser >= 0) };
  }

  const upsetCount = tangles.reduce((sum, { upsets }) => sum + upsets.length, 0);
  const pages = Math.max(1, Math.ceil(upsetCount / UPSETS_PER_PAGE));
  const page = Math.min(wantedPage, pages);
  const groups: TangleView[] = [];
  let ahead = (page - 1) * UPSETS_PER_PAGE;
  for (const tangle of tangles) {
    const { images, upsets } = tangle;
    const listed = upsets.slice(Math.max(0, ahead), Math.max(0, ahead + UPSETS_PER_PAGE));
    ahead -= upsets.length;
    if (listed.length === 0) continue;
    groups.push({
      size: images.length,
      ranks: [standings.place[images[0]!]! + 1, standings.place[images.at(-1)!]! + 1],
      graph: graphOf(tangle),
      upsetCount: upsets.length,
      upsets: listed.map(viewUpset),
    });
  }
  return { triangles: standings.cycleCount, groupCount: tangles.length, upsetCount, page, pages, groups, caveat };
}
