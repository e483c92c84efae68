import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import type { JsonObject } from "../../contract/verdict.ts";
import type { RankReport } from "../../ranking/report.ts";
import type { ProjectionSource } from "../projection/source.ts";
import type { Revision } from "../records/revision.ts";

export interface StandingSignoff extends SignoffEntry {
  stale: boolean;
}

/** What verdict.json is brought up to date from. */
export interface VerdictSource extends ProjectionSource {
  revision: Revision;
  /** verdict.json as it was on disk, or a new one. */
  stored: JsonObject;
  report: RankReport;
  signoff: StandingSignoff | null;
}
