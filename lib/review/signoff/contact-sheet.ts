import pMap, { pMapSkip } from "p-map";
import type { Actor } from "../../accounts/actor.ts";
import { isTiebreakError } from "../../contract/error.ts";
import type { Settlement } from "../../standing/settlement.ts";
import { blindStanding, type BlindStanding, type Stage } from "../../standing/stage.ts";
import type { Context } from "../context.ts";
import { viewCandidate, type CandidateView } from "../evidence/candidates.ts";
import { currentStanding } from "../goal/current-standing.ts";
import type { BatchListing } from "../listing-entry.ts";
import { filterBatches, type BatchFilter } from "../listing/batch-filter.ts";
import { visibleBatches } from "../listing/visible-batches.ts";
import { outsideStudies } from "../study-goals.ts";
import { cautionsOn, folderBlockers, type Blocker } from "./gate.ts";
import { weighAcceptance } from "./sign-off.ts";

const OPENED_AT_ONCE = 4;

/** A batch that was never compared, or that has lost an image, has no winner to show. */
const WITH_A_WINNER: Stage[] = ["ready", "decide", "judging"];

/** A batch whose goal is settled, with what a lead needs to accept it at a glance. */
interface Contact extends Pick<BatchListing, "id" | "name" | "brief" | "kind">, Pick<Settlement, "met">, BlindStanding {
  subject: string;
  winners: CandidateView[];
  /** The best of the rest: one, or two in a dead heat for first place. */
  runnersUp: CandidateView[];
  /** Whether the order of the last winner and the runner-up is not established. */
  close: boolean;
  blockers: Blocker[];
  cautions: Blocker[];
}

async function contactOf(context: Context, actor: Actor, { id, name, brief, kind }: BatchListing): Promise<Contact> {
  const batch = await context.batches.open(id);
  const { snapshot, plan, standing } = await currentStanding(context, batch);
  const where = { batch, snapshot };
  const { winners, blockers } = await weighAcceptance(context, actor, where, plan, null);
  const won = new Set(winners);
  const rest = [...snapshot.candidates.values()].filter((candidate) => !won.has(candidate));
  return {
    ...{ id, name, brief, kind },
    ...blindStanding(standing),
    met: plan.met,
    subject: snapshot.subject,
    winners: winners.map((winner) => viewCandidate(id, winner)),
    runnersUp: rest.slice(0, winners.length > 0 ? 1 : 2).map((candidate) => viewCandidate(id, candidate)),
    close: snapshot.report.ranking[winners.length - 1]?.close_to_next === true,
    blockers: [...folderBlockers(where), ...blockers],
    cautions: cautionsOn(where, winners),
  };
}

export async function contactSheet(
  context: Context,
  actor: Actor,
  filter: BatchFilter,
): Promise<{ batches: Contact[]; total: number }> {
  const stage = WITH_A_WINNER.filter((name) => filter.stage?.includes(name) ?? true);
  const { batches, total } = filterBatches(await outsideStudies(context, await visibleBatches(context, actor)), {
    ...filter,
    state: ["ready"],
    stage,
  });
  // One that broke since it was listed must not hide the others.
  const skipBroken = (error: unknown): typeof pMapSkip | Promise<never> =>
    isTiebreakError(error) ? pMapSkip : Promise.reject(error);
  const contacts = await pMap(batches, (listing) => contactOf(context, actor, listing).catch(skipBroken), {
    concurrency: OPENED_AT_ONCE,
  });
  return { batches: contacts, total };
}
