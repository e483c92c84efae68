import { pairId } from "../digest.ts";
import { questionOf } from "../question.ts";
import type { StudyAnswerEntry } from "../study.ts";
import type { EvidenceOf } from "./evidence-entries.ts";
import type { VotesEntry } from "./imported-votes.ts";
import type { AnswerEntry, CycleEntry, GoalEntry, JournalEntry } from "./journal-entries.ts";
import type { AssessmentEntry, ReopenEntry, RosterEntry, SignoffEntry } from "./signoff-entries.ts";
import { StandingEvidence } from "./standing-evidence.ts";
import type { RulingEntry, Summary } from "./summary-entries.ts";
import { joinParts, type SummaryPart } from "./summary-parts.ts";

/** A sign-off with the evidence as it stood then. */
export interface RecordedSignoff extends SignoffEntry {
  assessed: AssessmentEntry[];
  findings: Map<string, EvidenceOf<"finding">>;
}

/** What stands after the entries of review.jsonl, read in order. */
export class Journal {
  /** All but the rulings, and a study's answers, which decide nothing about the batch. */
  readonly entries: JournalEntry[] = [];
  /** By the key of the question. */
  readonly acceptedCycles = new Map<string, CycleEntry>();
  /** The last word of a lead on each cycle, by the same key. */
  readonly leadsCycles = new Map<string, CycleEntry>();
  /** The votes that no ruling states in full, by task. */
  readonly answers = new Map<string, AnswerEntry>();
  /** The ids of the rulings that were taken back while they lay beneath another. */
  readonly retracted = new Set<string>();
  /** By the usual id of their pair, the oldest first. */
  readonly importedVotes = new Map<string, VotesEntry[]>();
  readonly evidence = new StandingEvidence();
  /** The last word on each image that joined or was retired, by hash. */
  readonly roster = new Map<string, RosterEntry>();
  /** Images whose games no longer count. */
  readonly retired = new Set<string>();
  /** Every sign-off and reopening. */
  readonly history: (RecordedSignoff | ReopenEntry)[] = [];
  goal: GoalEntry | null = null;
  /** The last sign-off, unless the batch was reopened since. */
  signoff: SignoffEntry | null = null;
  /** Each reopening starts the next, and so does signing off again without one. */
  round = 1;
  /** The rounds that began with a batch that was not accepted. */
  repairs = 0;
  /** Of a folder with no pairs: the judge's last ranking that was kept, and people's rows. */
  summary: Summary | null = null;
  readonly rulings: RulingEntry[] = [];
  readonly studyEntries: StudyAnswerEntry[] = [];
  /** The last of them for each task. */
  readonly studyAnswers = new Map<string, StudyAnswerEntry>();
  #summaryParts: SummaryPart[] = [];
  #copy: Journal | null = null;

  /** The round and the repairs as a sign-off made now would count them. After another one, it closes the next round. */
  get toSign(): { round: number; repairs: number } {
    const { round, repairs, signoff } = this;
    if (!signoff) return { round, repairs };
    return { round: round + 1, repairs: repairs + Number(signoff.result !== "accepted") };
  }

  /** As it stands now, without the rulings. Entries that come later do not reach it. */
  copy(): Journal {
    if (this.#copy?.entries.length !== this.entries.length) {
      this.#copy = new Journal();
      for (const entry of this.entries) this.#copy.add(entry);
    }
    return this.#copy;
  }

  add(entry: JournalEntry): void {
    if (entry.type !== "ruling" && entry.type !== "study-answer") this.entries.push(entry);
    switch (entry.type) {
      case "cycle-accepted":
      case "cycle-reopened":
        this.#decideCycle(entry);
        break;
      case "answer":
        this.answers.set(entry.task, entry);
        break;
      case "retraction":
        for (const id of entry.retracts) this.retracted.add(id);
        for (const [task, { id }] of this.answers) if (this.retracted.has(id)) this.answers.delete(task);
        break;
      case "image-joined":
      case "image-retired":
        this.roster.set(entry.sha256, entry);
        if (entry.type === "image-retired") this.retired.add(entry.sha256);
        else this.retired.delete(entry.sha256);
        break;
      case "goal":
        this.goal = entry;
        break;
      case "summary":
        if ((entry.part?.[0] ?? 1) === 1) this.#summaryParts = [];
        this.#summaryParts.push(entry);
        this.summary = joinParts(this.#summaryParts) ?? this.summary;
        break;
      case "ruling":
        this.rulings.push(entry);
        break;
      case "votes": {
        const pair = pairId(...entry.images);
        if (!this.importedVotes.get(pair)?.push(entry)) this.importedVotes.set(pair, [entry]);
        break;
      }
      case "study-answer":
        this.studyEntries.push(entry);
        this.studyAnswers.set(entry.task, entry);
        break;
      case "assessment":
        break;
      case "signoff":
        this.#sign(entry);
        break;
      case "reopen":
        this.#reopen(entry);
        break;
      default:
        this.evidence.add(entry);
    }
  }

  #decideCycle(entry: CycleEntry): void {
    const { key } = questionOf(entry.images);
    if (entry.type === "cycle-accepted") this.acceptedCycles.set(key, entry);
    else this.acceptedCycles.delete(key);
    if (entry.tasks.length === 0) this.leadsCycles.set(key, entry);
  }

  #startRound(): void {
    this.repairs = this.toSign.repairs;
    this.round++;
  }

  #sign(entry: SignoffEntry): void {
    // The entry decides, since version 0.1 signed again within the same round, and its records say so.
    if (this.signoff && entry.round > this.round) this.#startRound();
    const assessed = this.entries.slice(-1 - entry.assessments, -1).filter((before) => before.type === "assessment");
    this.history.push({ ...entry, assessed, findings: new Map(this.evidence.findings) });
    this.signoff = entry;
  }

  #reopen(entry: ReopenEntry): void {
    this.#startRound();
    this.history.push(entry);
    this.signoff = null;
  }
}
