import type { CycleEntry, JournalEntry, SignoffEntry } from "./journal-entries.ts";
import { questionOf } from "./question.ts";

/** What stands after the entries of review.jsonl, read in order. */
export class Journal {
  readonly entries: JournalEntry[] = [];
  /** By the key of the question. */
  readonly acceptedCycles = new Map<string, CycleEntry>();
  /** Images whose games no longer count. */
  readonly retired = new Set<string>();
  /** The last sign-off, unless the batch was reopened since. */
  signoff: SignoffEntry | null = null;

  add(entry: JournalEntry): void {
    this.entries.push(entry);
    switch (entry.type) {
      case "cycle-accepted":
        this.acceptedCycles.set(questionOf(entry.images).key, entry);
        break;
      case "cycle-reopened":
        this.acceptedCycles.delete(questionOf(entry.images).key);
        break;
      case "signoff":
        this.signoff = entry;
        break;
      case "reopen":
        this.signoff = null;
        break;
    }
  }
}
