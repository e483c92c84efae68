import { describeBox, type Box } from "../../contract/box.ts";
import type { Journal } from "../../contract/journal/journal.ts";
import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Locations } from "../search/locator.ts";
import type { Candidate } from "./candidates.ts";

const HASH_START = 12;

/** What the lead asked for, as pipelines and pages get it. */
export interface RequestView {
  text: string;
  regions: (ImageRef & { box: Box; region: string })[];
}

/** As a sign-off names the many images that it only has to recognise. */
export function startOf(sha256: string): string {
  return sha256.slice(0, HASH_START);
}

/** The last sign-off if it sent the batch back, whether or not the next round has opened. */
export function lastSendBack({ history }: Journal): SignoffEntry | null {
  const last = history.findLast((entry) => entry.type === "signoff");
  return last?.result === "sent back" ? last : null;
}

/** Tells whether an image was no candidate at a sign-off. Of a very large batch, the sign-off cannot say. */
export function cameAfter({ tallies, counted }: SignoffEntry): (sha256: string) => boolean {
  const starts = counted ?? (tallies && Object.keys(tallies));
  const then = new Set(starts);
  return (sha256) => starts !== undefined && !then.has(startOf(sha256));
}

export function candidatesSince(signoff: SignoffEntry, candidates: Iterable<Candidate>): Candidate[] {
  const isNew = cameAfter(signoff);
  return [...candidates].filter(({ sha256, missing }) => !missing && isNew(sha256));
}

/** A sign-off of release 0.1 has only its reason to say what should change. */
export function viewRequest(
  { result, request, reason }: Pick<SignoffEntry, "result" | "request" | "reason">,
  locations: Locations,
): RequestView | null {
  if (!request) return result === "sent back" && reason ? { text: reason, regions: [] } : null;
  const regions = request.regions.map((region) => ({
    ...region,
    file: locations.fileOf(region),
    region: describeBox(region.box),
  }));
  return { text: request.text, regions };
}
