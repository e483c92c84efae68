import type { JournalEntry } from "../contract/journal-entries.ts";
import type { Vote } from "../contract/vote.ts";

interface OnTask {
  task: string;
  /** By hash, left to right. */
  images: string[];
}

/** Something that happened, with the images that it is about and its result. */
export type ReviewEvent =
  | ({ type: "vote.cast"; vote: Vote; revises: Vote | null } & OnTask)
  | ({ type: "vote.undone"; vote: Vote } & OnTask)
  /** The folder has caught up with the votes, whether or not that changed a ruling. */
  | { type: "votes.applied" }
  | { type: "ruling.made"; images: string[]; vote: Vote }
  | { type: "ruling.taken-back" | "answers.withdrawn"; images: string[] }
  /** A line of review.jsonl that is no ruling: a sign-off, a finding, a goal, an image that joined. */
  | { type: "entry.recorded"; entry: JournalEntry }
  /** `value` is undefined where the scope inherits again. */
  | { type: "setting.changed"; scope: string; name: string; value: unknown }
  | { type: "person.excluded" | "person.included"; person: { id: string; name: string }; votes: number };
