import type { Actor } from "../../accounts/actor.ts";
import type { Result } from "../../contract/journal/signoff-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import { viewSignoff, type SignoffView } from "../../folder/snapshot/signoff-view.ts";
import { subjectDifferences } from "../../folder/snapshot/subject-record.ts";
import type { Pair } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import { uncomparedCandidates } from "../../standing/leaders.ts";
import type { Settlement } from "../../standing/settlement.ts";
import { shortlistOf } from "../../standing/shortlist.ts";
import { blindStanding, type BlindStanding } from "../../standing/stage.ts";
import type { Context } from "../context.ts";
import { countOpen } from "../dealing/questions.ts";
import { viewCandidate, type CandidateView } from "../evidence/candidates.ts";
import { currentStanding } from "../goal/current-standing.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";
import { cautionsOn, folderBlockers, type Blocker } from "./gate.ts";
import { viewRound, type RoundView } from "./round-view.ts";
import { weighAcceptance } from "./sign-off.ts";
import { REPAIRS } from "./signoff-settings.ts";

const CHANGES_LISTED = 200;
const DIFFERENCES_LISTED = 20;

type PictureRef = ImageRef & { image: string };

interface Change {
  pair: string;
  images: [PictureRef, PictureRef];
  judge: "a" | "b" | "abstained" | "waiting";
  people: "a" | "b" | "tie" | "both bad";
  by: string;
  at: string;
}

interface SignoffPreview extends Pick<Settlement, "goal" | "met">, BlindStanding, RoundView {
  subject: string;
  winners: CandidateView[];
  tied: CandidateView[];
  places: number;
  changes: Change[];
  changeCount: number;
  acceptedCycles: number;
  openPairs: number;
  openCycles: number;
  needsAcceptOpen: boolean;
  blockers: Blocker[];
  cautions: Blocker[];
  uncompared: CandidateView[];
  round: number;
  repairsLeft: number;
  signoff: SignoffView | null;
  differences: string[];
  history: {
    event: Result | "reopened";
    by: string;
    at: string;
    round: number;
    automatic: boolean;
    reason: string | null;
  }[];
}

function changeOf({ pair, a, b, judged, ruling }: Pair, picture: (image: ImageRef) => PictureRef): Change[] {
  if (!ruling) return [];
  const judge = judged === "tie" ? "abstained" : judged;
  const people = ruling.winner ?? (ruling.review.both_bad ? "both bad" : "tie");
  return [
    {
      pair,
      images: [picture(a), picture(b)],
      judge,
      people,
      by: ruling.review.voters?.join(" and ") ?? authorOf(ruling),
      at: ruling.at ?? "",
    },
  ];
}

function historyOf({ journal }: ServedBatch): SignoffPreview["history"] {
  return journal.history.map((entry) => {
    const { by, at, round, reason = null } = entry;
    const isSignoff = entry.type === "signoff";
    return {
      event: isSignoff ? entry.result : "reopened",
      by,
      at,
      round,
      automatic: entry.automatic ?? false,
      reason,
    };
  });
}

/** What a lead reads before signing off. The gate is for the images in `chosen`, by hash, or else the goal's leaders. */
export async function previewSignoff(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  chosen: readonly string[] = [],
): Promise<SignoffPreview> {
  const { snapshot, plan, standing } = await currentStanding(context, batch);
  const { locations, signoff } = snapshot;
  const where = { batch, snapshot };
  const known = (hashes: readonly string[]): Candidate[] =>
    hashes.flatMap((hash) => snapshot.candidates.get(hash) ?? []);
  const view = (candidate: Candidate): CandidateView => viewCandidate(batch.id, candidate);
  const picture = (image: ImageRef): PictureRef => ({
    file: locations.fileOf(image),
    sha256: image.sha256,
    image: imageUrl(batch.id, image.sha256),
  });

  const picked = known([...new Set(chosen)]);
  const { winners, blockers } = await weighAcceptance(context, actor, where, plan, picked.length > 0 ? picked : null);
  const { tied, places } = shortlistOf(snapshot, plan.goal);
  const holds = signoff?.stale === false;
  const changes = [...batch.ledger.reviewed].flatMap((pair) => changeOf(pair, picture)).reverse();
  const { round, repairs } = holds ? snapshot.journal : snapshot.journal.toSign;
  return {
    ...blindStanding(standing),
    subject: snapshot.subject,
    goal: plan.goal,
    met: plan.met,
    winners: (holds ? known(signoff.chosen.map(({ sha256 }) => sha256)) : winners).map(view),
    tied: tied.map(view),
    places,
    changes: changes.sort((x, y) => y.at.localeCompare(x.at)).slice(0, CHANGES_LISTED),
    changeCount: changes.length,
    acceptedCycles: batch.journal.acceptedCycles.size,
    ...countOpen(batch),
    needsAcceptOpen: plan.met === null,
    blockers: holds ? [] : [...folderBlockers(where), ...blockers],
    cautions: holds ? [] : cautionsOn(where, winners),
    uncompared: uncomparedCandidates(snapshot, plan).map(view),
    round,
    repairsLeft: Math.max(0, (await context.settings.read(REPAIRS, batch)) - repairs),
    signoff: viewSignoff(snapshot),
    differences: signoff ? subjectDifferences(snapshot, signoff).slice(0, DIFFERENCES_LISTED) : [],
    history: historyOf(batch),
    ...(await viewRound(where)),
  };
}
