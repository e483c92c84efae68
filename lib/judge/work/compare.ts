import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { pairsAtOnce } from "../../triage/judging/allowance.ts";
import { nextGames, type Allowance } from "../../triage/judging/next-games.ts";
import { situationOf } from "../../triage/situation.ts";
import type { Briefing } from "../judge.ts";
import type { Run } from "../run.ts";
import { ORDERS, type Agenda, type Viewing } from "./agenda.ts";
import { lookAt, type LookKeeper } from "./looks.ts";
import type { Survey } from "./survey.ts";

/** An image with this many unanswered pairs, and no game, is one that the judge will not look at. */
const MOST_UNANSWERED = 2;

function unansweredImages({ tournament: { played, waiting } }: Batch): string[] {
  const times = new Map<string, number>();
  for (const { a, b } of waiting) for (const { sha256 } of [a, b]) times.set(sha256, (times.get(sha256) ?? 0) + 1);
  for (const { a, b } of played) for (const { sha256 } of [a, b]) times.delete(sha256);
  return [...times].flatMap(([sha256, pairs]) => (pairs >= MOST_UNANSWERED ? sha256 : []));
}

function nextViewings(batch: Batch, { images, goal }: Survey, { fresh }: Agenda, allowance: Allowance): Viewing[] {
  const { tournament, ledger, journal } = batch;
  const present = new Map(
    images.filter(({ sha256 }) => !journal.retired.has(sha256)).map((image) => [image.sha256, image]),
  );
  const entrants = [...present.keys()].filter((sha256) => !ledger.images.has(sha256));
  const missing = tournament.images.map(({ sha256 }) => sha256).filter((sha256) => !present.has(sha256));
  const excused = new Set([...missing, ...unansweredImages(batch)]);
  const situation = situationOf(
    tournament,
    new Set(),
    goal,
    { entrants, excused },
    (sha256) => fresh?.has(sha256) ?? false,
  );
  const imageAt = (number: number): ImageRef => present.get(situation.hashes[number]!)!;
  return nextGames(situation, allowance).map(([a, b]) => ({ a: imageAt(a), b: imageAt(b), orders: ORDERS }));
}

/** Looks at the pairs that are owed, and then at new ones, chosen a few at a time. It says whether it got to the end. */
export async function compare(
  run: Run,
  keeper: LookKeeper,
  survey: Survey,
  agenda: Agenda,
  briefing: Briefing,
): Promise<boolean> {
  if (!(await lookAt(run, keeper, briefing, agenda.owed))) return false;
  const count = pairsAtOnce(survey.images.length, run.concurrency);
  for (let left = agenda.newPairs; left > 0;) {
    const viewings = nextViewings(keeper.batch, survey, agenda, { count, left });
    if (viewings.length === 0) break;
    if (!(await lookAt(run, keeper, briefing, viewings))) return false;
    left -= viewings.length;
  }
  return true;
}
