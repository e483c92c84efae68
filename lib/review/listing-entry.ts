import type { SignoffView } from "../folder/snapshot/signoff-view.ts";
import type { BlindStanding } from "../standing/stage.ts";

/** Raise it when a listing gains a key or is worked out otherwise, so that stored listings are made again. */
export const LISTING_VERSION = 5;

/** A batch as the list shows it. It follows from the folder alone, so it can be kept until the folder changes. */
export interface BatchListing extends BlindStanding {
  id: string;
  name: string;
  work: string;
  status: string;
  state: "open" | "ready" | "signed-off" | "stale" | "broken";
  open: number;
  openPairs: number;
  openCycles: number;
  settled: boolean;
  kind: string;
  brief: string;
  created: string;
  images: number;
  round: number;
  thumbnails: string[];
  judgeFinished: boolean;
  judgeAtWork: boolean;
  readOnly: boolean;
  /** It was uploaded or pushed, and so can be deleted. */
  received: boolean;
  signoff: SignoffView | null;
  warnings: number;
  /** The one part that follows from the database too. */
  lostRulings: number;
  error: string | null;
}
