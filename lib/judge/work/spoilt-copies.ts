import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import pMap from "p-map";
import { DAMAGES, type Damage } from "../../contract/damages.ts";
import { degrade } from "../../images/degrade.ts";
import type { Briefing } from "../judge.ts";
import type { Run } from "../run.ts";
import { ORDERS } from "./agenda.ts";

const IMAGES_TRIED = 4;
/** Out of 255. Below it nobody could tell the copy from the original, as when a flat colour is blurred. */
const LEAST_CHANGE = 0.5;
/** Each spoilt copy is decoded whole. */
const COPIES_AT_ONCE = 2;

/** An original that is shown beside one spoilt copy. */
interface Trial {
  /** As the user knows it. */
  file: string;
  path: string;
  damage: Damage;
}

/** What the judge preferred in both orders. It is `undecided` if it saw a tie, or changed its pick with the sides. */
export type Preference = "original" | "spoilt" | "undecided" | "unanswered";

/** A few of the images, from all over the list, with each kind of damage. */
export function trialsFor(images: readonly Omit<Trial, "damage">[]): Trial[] {
  const tried = Math.min(IMAGES_TRIED, images.length);
  const some = Array.from({ length: tried }, (_, at) => images[Math.floor((at * images.length) / tried)]!);
  return some.flatMap((image) => DAMAGES.map((damage) => ({ ...image, damage })));
}

async function preferenceIn(run: Run, briefing: Briefing, trial: Trial, copy: string): Promise<Preference | null> {
  const { data, change } = await degrade(trial.path, trial.damage);
  if (change < LEAST_CHANGE || !run.reserve(ORDERS.length)) return null;
  await writeFile(copy, data);
  const picks: Preference[] = [];
  await pMap(ORDERS, (original) =>
    run.ask(
      [trial.file],
      (call) => run.judge.look(briefing, original === "1" ? [trial.path, copy] : [copy, trial.path], call),
      ({ pick }) => {
        picks.push(pick === "tie" ? "undecided" : pick === original ? "original" : "spoilt");
        run.looks++;
      },
    ),
  );
  if (picks.length < ORDERS.length) return run.isCutShort ? null : "unanswered";
  return picks[0] === picks[1] ? picks[0]! : "undecided";
}

/** Leaves out the trials that were not made. The copies are kept in the system's temporary folder meanwhile. */
export async function trySpoiltCopies(
  run: Run,
  briefing: Briefing,
  trials: readonly Trial[],
): Promise<(Trial & { preferred: Preference })[]> {
  const folder = await mkdtemp(path.join(tmpdir(), "tiebreak-check-"));
  const attempt = async (trial: Trial, at: number): Promise<(Trial & { preferred: Preference })[]> => {
    const preferred = run.stopped ? null : await preferenceIn(run, briefing, trial, path.join(folder, `${at}.png`));
    return preferred ? [{ ...trial, preferred }] : [];
  };
  try {
    return (await pMap(trials, attempt, { concurrency: COPIES_AT_ONCE })).flat();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
