import { setTimeout } from "node:timers/promises";
import type { SignoffEntry } from "../../contract/signoff-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { validateVerdict } from "../../contract/validate.ts";
import { newVerdict, textIn, type JsonObject } from "../../contract/verdict.ts";
import { reportOf, type Ranked, type RankReport } from "../../ranking/report.ts";
import { subjectOf, type SubjectParts } from "../../ranking/subject.ts";
import type { Batch } from "../batch/batch.ts";
import { currentVerdict } from "./current-verdict.ts";
import type { Locations } from "../search/locator.ts";
import { project, type Projection } from "../projection/project.ts";
import { subjectFindings, subjectFit, subjectFixes } from "../projection/subject-rows.ts";

export interface StandingSignoff extends SignoffEntry {
  stale: boolean;
}

/** Everything that follows from a batch's files. Each part is worked out when it is first wanted. */
export class Snapshot {
  /** verdict.json as it is on disk, or a new one. */
  readonly stored: JsonObject;
  #report?: RankReport;
  #projection?: Projection;
  #subject?: string;
  #verdict?: JsonObject;

  constructor(
    readonly batch: Batch,
    readonly ranked: Ranked,
    readonly locations: Locations,
  ) {
    this.stored = batch.verdict ?? newVerdict("pairwise", "", batch.records.started ?? undefined);
  }

  /** What `rank` prints, with paths relative to the folder. */
  get report(): RankReport {
    return (this.#report ??= reportOf(this.ranked, { fileOf: (image) => this.locations.fileOf(image) }));
  }

  /** The images that are in the folder and not retired, by name. */
  get images(): ImageRef[] {
    return [...this.locations.found.values()]
      .filter(({ sha256 }) => !this.batch.journal.retired.has(sha256))
      .sort((left, right) => (left.file < right.file ? -1 : 1));
  }

  /** The verdict with people's evidence, but without what a sign-off writes into it. */
  get projection(): Projection {
    return (this.#projection ??= project(this.stored, this, false));
  }

  get subjectParts(): SubjectParts {
    return {
      brief: textIn(this.stored.brief),
      images: this.images.map((image) => image.sha256),
      tournament: this.ranked,
      fit: subjectFit(this.projection),
      fixes: subjectFixes(this.projection),
      findings: subjectFindings(this.batch.journal),
      retired: [...this.batch.journal.retired],
    };
  }

  get subject(): string {
    return (this.#subject ??= subjectOf(this.subjectParts));
  }

  get signoff(): StandingSignoff | null {
    const { signoff } = this.batch.journal;
    return signoff && { ...signoff, stale: signoff.subject !== this.subject };
  }

  /** verdict.json as it ought to be now. */
  get verdict(): JsonObject {
    return (this.#verdict ??= currentVerdict(this.stored, this));
  }

  /** What `verdict validate` finds in that verdict. */
  get problems(): string[] {
    return validateVerdict(this.verdict, (file) => this.locations.hashes.get(file) ?? null);
  }

  /** The images that count, but that no file matches. */
  get missing(): string[] {
    return [...this.locations.missing]
      .filter(([sha256]) => !this.batch.journal.retired.has(sha256))
      .map(([sha256, file]) => `${file} is missing or has changed: no file has its hash ${sha256.slice(0, 12)}`);
  }

  /** The lines and images that could not be used. */
  get warnings(): string[] {
    return [...this.batch.records.warnings(), ...this.missing];
  }
}

/** Up to this many games, working out a whole snapshot holds up nobody. */
const WORKED_OUT_AT_ONCE = 20_000;
/** Long enough for a vote, which takes several turns of the event loop. */
const PAUSE_MS = 10;

const latest = new WeakMap<Batch, Snapshot>();

/** Covers every row that the batch had read before the call. */
export async function snapshotOf(batch: Batch): Promise<Snapshot> {
  const [ranked, locations] = await Promise.all([batch.ranked(), batch.images.recent()]);
  const last = latest.get(batch);
  if (last?.ranked === ranked && last.locations === locations && last.stored === batch.verdict) return last;
  const snapshot = new Snapshot(batch, ranked, locations);
  latest.set(batch, snapshot);
  return snapshot;
}

/** Works out parts of a large snapshot ahead of their use, and lets other requests in between two. */
export async function workOut(snapshot: Snapshot, ...parts: (keyof Snapshot)[]): Promise<void> {
  if (snapshot.ranked.games.score.length <= WORKED_OUT_AT_ONCE) return;
  for (const part of parts) await setTimeout(PAUSE_MS, snapshot[part]);
}
