import { isDeepStrictEqual } from "node:util";
import pMap from "p-map";
import { sha256 } from "../../contract/digest.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { objectsIn, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { isAdded } from "../../folder/projection/amend.ts";
import { Letters } from "../../folder/projection/letters.ts";
import { saveVerdict } from "../../folder/results/save-verdict.ts";
import { startOf } from "../../folder/snapshot/round.ts";
import { shortlistOf } from "../../standing/shortlist.ts";
import type { Check } from "../answers.ts";
import type { Briefing, Checker } from "../judge.ts";
import type { Run } from "../run.ts";
import type { Agenda } from "./agenda.ts";
import { pathOf } from "./briefing.ts";
import type { Desk } from "./desk.ts";
import { isOurs, withWalk, type Walked } from "./fit-rows.ts";
import { judgingOf, withJudging } from "./judging-key.ts";
import type { Survey } from "./survey.ts";

/** People's answers may yet lift one of these to the top. */
const RUNNERS_UP = 2;
/** For a brief that the judge would not split. */
const WHOLE_BRIEF: Check[] = [{ check: "The image shows all that the brief asks for.", essential: false }];

function storedChecks(verdict: JsonObject | null, brief: string): Check[] | null {
  const { checks } = judgingOf(verdict);
  return checks?.brief === startOf(sha256(brief)) ? checks.list : null;
}

/** The images that another judge has assessed, and those that have answers to this brief's checks. */
function assessedIn(batch: Batch, brief: string): Set<string | undefined> {
  const { verdict, images } = batch;
  const names = storedChecks(verdict, brief)?.map(({ check }) => check);
  const isCurrent = ({ checks, unanswered }: JsonObject): boolean =>
    !unanswered &&
    isDeepStrictEqual(
      names,
      objectsIn(checks).flatMap((row) => (isAdded(row) ? [] : row.check)),
    );
  const letters = new Letters(verdict ?? {}, images.locations);
  const rows = objectsIn(verdict?.fit).filter((row) => !isAdded(row) && (!isOurs(row) || isCurrent(row)));
  return new Set(rows.map(({ id }) => letters.imageOf(id)));
}

function placesOf({ goal }: Survey): number {
  return (goal.kind === "top" ? goal.k : 1) + RUNNERS_UP;
}

/** The images to walk the checks on, as the ranking stands: the leaders, or without pairs, all. */
async function dueAChecking(
  batch: Batch | null,
  survey: Survey,
  { fresh }: Agenda,
  leadersOnly: boolean,
): Promise<ImageRef[]> {
  let { images } = survey;
  if (batch && leadersOnly && survey.isPairwise && images.length > 1) {
    const snapshot = await batch.snapshot();
    const { sure, tied } = shortlistOf(snapshot, survey.goal);
    const leaders = [...snapshot.candidates.values()].slice(0, Math.max(placesOf(survey), sure.length + tied.length));
    images = batch.tournament.played.length > 0 ? leaders.filter(({ missing }) => !missing) : [];
  }
  const assessed = batch ? assessedIn(batch, survey.brief) : new Set();
  const isNew = ({ sha256: hash }: ImageRef): boolean => !survey.isPairwise || (fresh?.has(hash) ?? true);
  return images.filter((image) => isNew(image) && !assessed.has(image.sha256));
}

/** How many images will be walked. While pairs remain to be looked at, nobody knows which images will lead. */
export async function expectedWalks(survey: Survey, agenda: Agenda): Promise<number> {
  if (!survey.brief) return 0;
  const isRanked = agenda.newPairs + agenda.owed.length === 0;
  const { length } = await dueAChecking(survey.batch, survey, agenda, isRanked);
  return isRanked ? length : Math.min(length, placesOf(survey));
}

/** The judge sees no image while it splits the brief, so that it cannot fit the checks to what is there. */
async function checksFor(run: Run, desk: Desk, checker: Checker, brief: string): Promise<Check[]> {
  const keep = (list: Check[]): Promise<void> =>
    desk.amend((verdict) => withJudging(verdict, { checks: { brief: startOf(sha256(brief)), list } }));
  if (!storedChecks(desk.batch.verdict, brief)) await run.ask([], (call) => checker.split(brief, call), keep);
  return storedChecks(desk.batch.verdict, brief) ?? WHOLE_BRIEF;
}

/** Walks the brief's checks on the images that are due, and says whether it got to the end. */
export async function check(
  run: Run,
  desk: Desk,
  survey: Survey,
  agenda: Agenda,
  briefing: Briefing,
): Promise<boolean> {
  const { checker, name: judge } = run.judge;
  const { batch } = desk;
  const due = checker && briefing.brief ? await dueAChecking(batch, survey, agenda, true) : [];
  if (!checker || due.length === 0) return true;
  if (!run.allows(1)) return false;
  const checks = await checksFor(run, desk, checker, briefing.brief);
  // The items may lack an image that is only in pairs, and ids are given out in one place.
  await saveVerdict(batch);

  const walkOn = async (image: ImageRef): Promise<boolean> => {
    if (!desk.isOpen() || !run.reserve(1)) return false;
    const keep = (walked: Pick<Walked, "walk" | "unanswered">): Promise<void> =>
      desk.amend((verdict) => withWalk(verdict, batch.images.locations, { image, checks, judge, ...walked }));
    const unanswered = await run.ask(
      [image.file],
      async (call) => checker.walk(briefing, checks, await pathOf(batch, image), call),
      (walk) => keep({ walk }).then(() => void run.checked++),
    );
    if (unanswered)
      await keep({ walk: { answers: [], prompt: "" }, unanswered }).catch((error: unknown) => run.fail(error));
    return true;
  };
  return (await pMap(due, walkOn, { concurrency: run.concurrency })).every(Boolean) && !run.isCutShort;
}
