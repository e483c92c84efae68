import { SERVER, type Actor } from "../accounts/actor.ts";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import type { ReviewEvent } from "./review-event.ts";

/** These follow from votes, from a lead's ruling, from an import, or from a sign-off. */
const DERIVED = [
  "answer",
  "retraction",
  "cycle-accepted",
  "cycle-reopened",
  "assessment",
  "summary",
  "ruling",
  "votes",
  "study-answer",
] as const;

export type ActEntry = Exclude<JournalEntry, { type: (typeof DERIVED)[number] }>;

/** An event that somebody answers for. */
export type Act =
  | Exclude<ReviewEvent, { type: "votes.applied" | "question.disputed" | "entry.recorded" }>
  | { type: "entry.recorded"; entry: ActEntry; images: string[] };

function isAct(event: ReviewEvent, actor: Actor): event is Act {
  if (event.type !== "entry.recorded") return event.type !== "votes.applied" && event.type !== "question.disputed";
  const { type, by } = event.entry;
  if (type === "signoff" || type === "reopen") return true;
  // On its way, a write may copy a default goal, or put back the finding of someone who counts again.
  return actor.id !== SERVER.id && by === actor.name && !DERIVED.some((derived) => derived === type);
}

function opensOrCloses(act: Act): boolean {
  return act.type === "entry.recorded" && (act.entry.type === "signoff" || act.entry.type === "reopen");
}

/** What the actor did. A sign-off or a reopening is one act, with the edits that it makes and the images that join. */
export function actsIn({ actor, events }: { actor: Actor; events: readonly ReviewEvent[] }): Act[] {
  const acts = events.filter((event) => isAct(event, actor));
  return acts.some(opensOrCloses) ? acts.filter(opensOrCloses) : acts;
}
