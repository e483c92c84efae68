import { setTimeout } from "node:timers/promises";
import type { Journal } from "../../contract/journal/journal.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { validateVerdict } from "../../contract/validate.ts";
import { newVerdict, textIn, type JsonObject } from "../../contract/verdict.ts";
import { reportOf, type Ranked, type RankReport } from "../../ranking/report.ts";
import { SUBJECT_VERSION, subjectOf, type SubjectParts } from "../../ranking/subject.ts";
import { project, type Projection } from "../projection/project.ts";
import { subjectFindings, subjectFit, subjectFixes } from "../projection/subject-rows.ts";
import type { Revision } from "../records/revision.ts";
import type { Locations } from "../search/locator.ts";
import { candidatesIn, type Candidate } from "./candidates.ts";
import { currentVerdict } from "./current-verdict.ts";
import type { StandingSignoff, VerdictSource } from "./verdict-source.ts";

/** Up to this many games, working out a whole snapshot holds up nobody. */
const COMPUTED_AT_ONCE = 20_000;
/** Long enough for a vote, which takes several turns of the event loop. */
const PAUSE_MS = 10;

/** Everything that follows from a batch's files at one moment. Each part is worked out when it is first wanted. */
export class Snapshot implements VerdictSource {
  readonly journal: Journal;
  /** verdict.json as it was on disk, or a new one. */
  readonly stored: JsonObject;
  #report?: RankReport;
  #projection?: Projection;
  #candidates?: ReadonlyMap<string, Candidate>;
  #ranks?: ReadonlyMap<string, number>;
  readonly #subjects = new Map<number, string>();
  #verdict?: JsonObject;

  /** `onDisk` is verdict.json, or null if there was none. */
  constructor(
    readonly revision: Revision,
    readonly ranked: Ranked,
    readonly locations: Locations,
    readonly onDisk: JsonObject | null,
  ) {
    this.journal = revision.journal;
    this.stored = onDisk ?? newVerdict("pairwise", "", revision.started ?? undefined);
  }

  /** What `rank` prints, with paths relative to the folder. */
  get report(): RankReport {
    return (this.#report ??= reportOf(this.ranked, { fileOf: (image) => this.locations.fileOf(image) }));
  }

  /** The images that are in the folder and not retired, by name. */
  get images(): ImageRef[] {
    return [...this.locations.found.values()]
      .filter(({ sha256 }) => !this.journal.retired.has(sha256))
      .sort((left, right) => (left.file < right.file ? -1 : 1));
  }

  /** The verdict with people's evidence, but without what a sign-off writes into it. */
  get projection(): Projection {
    return (this.#projection ??= project(this.stored, this, false));
  }

  /** The images that count, by hash: the ranked ones, best first, then the others. */
  get candidates(): ReadonlyMap<string, Candidate> {
    return (this.#candidates ??= candidatesIn(this.report, this.projection, this));
  }

  /** By hash. Quicker than the report, for a page that names a few images of a large batch. */
  get ranks(): ReadonlyMap<string, number> {
    const { images, standings } = this.ranked;
    return (this.#ranks ??= new Map(images.map(({ sha256 }, image) => [sha256, standings.place[image]! + 1])));
  }

  get subjectParts(): SubjectParts {
    return {
      brief: textIn(this.stored.brief),
      images: this.images.map((image) => image.sha256),
      tournament: this.ranked,
      fit: subjectFit(this.projection),
      fixes: subjectFixes(this.projection),
      findings: subjectFindings(this.journal),
      retired: [...this.journal.retired],
      references: this.locations.references.map(({ sha256 }) => sha256),
    };
  }

  subjectIn(version: number): string {
    if (!this.#subjects.has(version)) this.#subjects.set(version, subjectOf(this.subjectParts, version));
    return this.#subjects.get(version)!;
  }

  /** That of the sign-off that holds, or else the one that a new sign-off would record. */
  get subject(): string {
    const { signoff } = this;
    return signoff?.stale === false ? signoff.subject : this.subjectIn(SUBJECT_VERSION);
  }

  get signoff(): StandingSignoff | null {
    const { signoff } = this.journal;
    return signoff && { ...signoff, stale: signoff.subject !== this.subjectIn(signoff.subjectVersion ?? 1) };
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
      .filter(([sha256]) => !this.journal.retired.has(sha256))
      .map(([sha256, file]) => `${file} is missing or has changed: no file has its hash ${sha256.slice(0, 12)}`);
  }

  /** The lines and images that could not be used. */
  get warnings(): string[] {
    const absent = this.locations.absentReferences.map((file) => `the reference ${file} is missing`);
    return [...this.revision.warnings, ...this.missing, ...absent];
  }

  /** Works out parts of a large snapshot ahead of their use, and lets other requests in between two. */
  async computeAhead(...parts: (keyof Snapshot)[]): Promise<void> {
    if (this.ranked.games.score.length <= COMPUTED_AT_ONCE) return;
    for (const part of parts) await setTimeout(PAUSE_MS, this[part]);
  }
}
