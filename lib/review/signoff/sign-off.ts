import type { Actor } from "../../accounts/actor.ts";
import type { Box } from "../../contract/box.ts";
import type { Fault } from "../../contract/evidence.ts";
import { checkKey } from "../../contract/faults.ts";
import type { JournalEntry } from "../../contract/journal/journal-entries.ts";
import { Journal } from "../../contract/journal/journal.ts";
import type { Result } from "../../contract/journal/signoff-entries.ts";
import { stamped } from "../../folder/records/writer.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import { handoverOf, type Handover } from "../../folder/snapshot/signoff-view.ts";
import type { Settlement } from "../../standing/settlement.ts";
import { shortlistOf } from "../../standing/shortlist.ts";
import { stopSignal } from "../../triage/stop-signal.ts";
import type { Context } from "../context.ts";
import { candidatesNamed } from "../evidence/candidates.ts";
import { faultEntry } from "../evidence/fit.ts";
import { settlementOf } from "../goal/goal-progress.ts";
import type { ServedBatch } from "../served-batch.ts";
import {
  closeBatch,
  signoffRefusal,
  subjectChanged,
  withFreshCase,
  type Closing,
  type SignedOff,
} from "./close-batch.ts";
import {
  blocker,
  choiceBlockers,
  folderBlockers,
  unclassedBlockers,
  unseenBlockers,
  winnerBlockers,
  type Blocker,
  type Case,
} from "./gate.ts";
import { REPAIRS } from "./signoff-settings.ts";

interface SignoffRequest {
  subject: string;
  result?: Result;
  chosen?: string[];
  reason?: string;
  request?: string;
  regions?: { file: string; box: Box }[];
  acceptOpen?: boolean;
  confirmBothBad?: boolean;
  faults?: (Fault & { file: string })[];
}

type Decision = Omit<SignoffRequest, "subject">;

type Weighed = Pick<Closing, "result" | "chosen" | "request" | "bothBadConfirmed" | "repairsUsed" | "edits"> & {
  blockers: Blocker[];
};

/** Everything that stands in the way of accepting `chosen`, or with null the goal's leaders, but for open questions. */
export async function weighAcceptance(
  context: Context,
  actor: Actor,
  where: Case,
  { goal }: Pick<Settlement, "goal">,
  chosen: Candidate[] | null,
): Promise<{ winners: Candidate[]; blockers: Blocker[] }> {
  const shortlist = shortlistOf(where.snapshot, goal);
  const winners = chosen ?? shortlist.sure;
  const blockers = [
    ...choiceBlockers(where, shortlist, chosen),
    ...winnerBlockers(where, winners),
    ...(await unseenBlockers(context, actor, where, winners)),
  ];
  return { winners, blockers };
}

function reasonIn({ reason, request }: Decision): string | undefined {
  return reason || request || undefined;
}

function chosenIn({ snapshot }: Case, { chosen }: Decision): Candidate[] | null {
  return chosen?.length ? [...new Set(candidatesNamed(snapshot, chosen))] : null;
}

async function accepting(
  context: Context,
  actor: Actor,
  where: Case,
  settlement: Settlement,
  request: SignoffRequest,
): Promise<Weighed> {
  const { winners, blockers } = await weighAcceptance(context, actor, where, settlement, chosenIn(where, request));
  const answered = [request.reason && "reason-needed", request.confirmBothBad && "both-bad"];
  const open = blocker(where, "open", `still open: ${stopSignal(settlement)}`, "review");
  return {
    result: "accepted",
    chosen: winners,
    bothBadConfirmed: blockers.some(({ code }) => code === "both-bad") || undefined,
    blockers: [
      ...(settlement.met || request.acceptOpen ? [] : [open]),
      ...blockers.filter(({ code }) => !answered.includes(code)),
    ],
  };
}

/** The reason alone serves as the request, for a caller of release 0.1. */
function changeRequest({ snapshot }: Case, { request, reason, regions = [] }: Decision): Weighed["request"] {
  const text = request || reason || "";
  const images = candidatesNamed(
    snapshot,
    regions.map(({ file }) => file),
  );
  const marked = images.map(({ file, sha256 }, index) => ({ file, sha256, box: regions[index]!.box }));
  return text || marked.length > 0 ? { text, regions: marked } : undefined;
}

async function declining(context: Context, where: Case, request: Decision): Promise<Weighed> {
  const { batch, snapshot } = where;
  const faults = request.faults ?? [];
  const images = candidatesNamed(
    snapshot,
    faults.map(({ file }) => file),
  );
  const edits = faults.map(({ file, ...fault }, index) => faultEntry(images[index]!, fault));
  const chosen = chosenIn(where, request) ?? [];
  if (request.result === "rejected") return { result: "rejected", chosen, edits, blockers: [] };

  const classed = new Set(edits.map(({ image, check }) => `${image} ${checkKey(check)}`));
  // A request in the lead's own words says who must do what, so the classes are then optional.
  const blockers = request.request
    ? []
    : unclassedBlockers(where, (image, check) => classed.has(`${image} ${checkKey(check)}`));
  const { repairs } = batch.journal.toSign;
  const isLast = repairs >= (await context.settings.read(REPAIRS, batch));
  return {
    result: isLast ? "rejected" : "sent back",
    repairsUsed: isLast ? repairs : undefined,
    request: isLast ? undefined : changeRequest(where, request),
    chosen,
    edits,
    blockers,
  };
}

/** Closes the exact state of the batch that the lead saw, and makes verdict.json final. */
export function signOff(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  request: SignoffRequest,
): Promise<SignedOff> {
  return withFreshCase(context, actor, batch, async (where, writer) => {
    const { signoff, subject } = where.snapshot;
    if (signoff?.stale === false) {
      // This may be the retry of a request that died before verdict.json was written.
      await writeVerdict(batch);
      throw signoffRefusal([blocker(where, "signed-off", "this batch is signed off already")]);
    }
    const settlement = await settlementOf(context, batch);
    const { blockers, ...weighed } =
      (request.result ?? "accepted") === "accepted"
        ? await accepting(context, actor, where, settlement, request)
        : await declining(context, where, request);
    const reasons = [
      ...(request.subject === subject ? [] : [subjectChanged(where)]),
      ...folderBlockers(where),
      ...blockers,
    ];
    if (reasons.length > 0) throw signoffRefusal(reasons);
    return closeBatch(where, writer, {
      ...weighed,
      by: actor.name,
      automatic: false,
      reason: reasonIn(request),
      settlement,
    });
  });
}

interface Draft extends Handover {
  result: Result;
  round: number;
  reason: string | null;
}

/** What a pipeline would get of sending the batch back, or of rejecting it, with this request. It writes nothing. */
export async function draftSendBack(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  request: Decision,
): Promise<Draft> {
  const snapshot = await batch.snapshot();
  const { edits = [], ...weighed } = await declining(context, { batch, snapshot }, request);
  const journal = new Journal();
  const drafted = edits.map((edit) => stamped({ ...edit, by: actor.name }) as JournalEntry);
  for (const entry of [...snapshot.journal.entries, ...drafted]) journal.add(entry);
  const { locations, images, stored } = snapshot;
  const reason = reasonIn(request);
  const handover = handoverOf(stored, { journal, locations, images }, { ...weighed, reason });
  return { result: weighed.result, round: journal.toSign.round, reason: reason ?? null, ...handover };
}
