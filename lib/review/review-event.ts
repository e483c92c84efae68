import type { Role } from "../accounts/actor.ts";
import type { LinkKind } from "../accounts/link-kind.ts";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import type { Vote } from "../contract/vote.ts";
import type { BlindStanding } from "../standing/stage.ts";

interface OnTask {
  task: string;
  /** By hash, left to right. */
  images: string[];
}

export interface Named {
  id: string;
  name: string;
}

/** None holds a password, a token or a link. */
export type AccountEvent =
  | { type: "session.begun" | "session.ended" | "password.changed" | "provider.linked" }
  | { type: "provider.joined"; role: Role }
  | { type: "link.used"; kind: LinkKind; role: Role }
  | { type: "invitation.made" | "invitation.withdrawn"; role?: Role; label?: string }
  | { type: "token.made" | "token.revoked"; name: string; folder?: string }
  | { type: "reset-link.made" | "person.removed"; person: Named }
  | { type: "role.changed"; person: Named; role: Role }
  | { type: "person.excluded" | "person.included"; person: Named; votes: number };

/** Something that happened, with the images that it is about and its result. */
export type ReviewEvent =
  | ({ type: "vote.cast"; vote: Vote; revises: Vote | null } & OnTask)
  | ({ type: "vote.undone"; vote: Vote } & OnTask)
  | ({ type: "task.skipped" | "task.unskipped" } & OnTask)
  /** The folder has caught up with the votes, whether or not that changed a ruling. */
  | { type: "votes.applied" }
  | { type: "ruling.made"; images: string[]; vote: Vote }
  | { type: "ruling.taken-back" | "answers.withdrawn"; images: string[] }
  /** `pairs` holds the two images of each pair whose ruling the folder had lost. */
  | { type: "rulings.restored" | "rulings.let-go"; rulings: number; pairs: string[][] }
  /** A line of review.jsonl that is no ruling: a sign-off, a finding, a goal, an image that joined. */
  | { type: "entry.recorded"; entry: JournalEntry; images: string[] }
  /** `value` is undefined where the scope inherits again. */
  | { type: "setting.changed"; scope: string; name: string; value: unknown }
  | { type: "batches.uploaded"; batches: string[] }
  | { type: "study.filled"; folder: string; added: Record<"batches" | "images" | "references", number> }
  | { type: "batch.pushed"; isNew: boolean; added: Record<"files" | "pairs" | "looks", number> }
  | { type: "batch.archived" | "batch.brought-back" | "batch.deleted"; name: string }
  /** The rest of a webhook's address may be a secret. */
  | { type: "webhook.added" | "webhook.removed" | "webhook.tested" | "webhook.retried"; host: string }
  /** Three votes differ, so a lead must rule. `tasks` are theirs. */
  | { type: "question.disputed"; question: string; tasks: string[]; standing: BlindStanding }
  | { type: "batch.begun"; size: number }
  /** `looks` is how many were expected, or had been made. */
  | { type: "judge.started" | "judge.stopped"; model: string; looks: number }
  | {
      type: "comparisons.imported";
      rows: number;
      added: Record<"pairs" | "looks" | "rulings", number>;
      keptAside: number;
      newVotes?: number;
      /** Of a table that went into a study: its folder, and how many batches the rows went to. */
      folder?: string;
      batches?: number;
    }
  | { type: "file.downloaded"; file: string }
  | AccountEvent;
