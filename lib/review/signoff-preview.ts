import type { ImageRef } from "../contract/rows.ts";
import { snapshotOf } from "../folder/snapshot.ts";
import type { Pair } from "../ranking/pair.ts";
import { authorOf } from "../ranking/rulings.ts";
import { leadersOf } from "../ranking/standings.ts";
import { viewSignoff, type SignoffView } from "./batch-summary.ts";
import type { Context, ServedBatch } from "./context.ts";
import { blockersOf, type Blocker } from "./gate.ts";
import { countOpen } from "./questions.ts";
import { isSettled } from "./settled.ts";
import { imageUrl } from "./urls.ts";

const CHANGES_LISTED = 200;

type PictureRef = ImageRef & { image: string };

interface Change {
  pair: string;
  images: [PictureRef, PictureRef];
  judge: "a" | "b" | "abstained" | "waiting";
  people: "a" | "b" | "tie" | "both bad";
  by: string;
  at: string;
}

export interface SignoffPreview {
  subject: string;
  leaders: PictureRef[];
  changes: Change[];
  changeCount: number;
  acceptedCycles: number;
  openPairs: number;
  openCycles: number;
  needsAcceptOpen: boolean;
  blockers: Blocker[];
  signoff: SignoffView | null;
}

function changeOf({ pair, a, b, judged, ruling }: Pair, picture: (image: ImageRef) => PictureRef): Change[] {
  if (!ruling) return [];
  const judge = judged === "tie" ? "abstained" : judged;
  const people = ruling.winner ?? (ruling.review.both_bad ? "both bad" : "tie");
  return [{ pair, images: [picture(a), picture(b)], judge, people, by: authorOf(ruling), at: ruling.at ?? "" }];
}

/** What a lead reads before signing off: what people changed, what is open, and what blocks. */
export async function previewSignoff(context: Context, batch: ServedBatch): Promise<SignoffPreview> {
  const snapshot = await snapshotOf(batch);
  const { ranked, locations } = snapshot;
  const picture = (image: ImageRef): PictureRef => ({
    file: locations.fileOf(image),
    sha256: image.sha256,
    image: imageUrl(batch.id, image.sha256),
  });
  const changes = [...batch.ledger.reviewed].flatMap((pair) => changeOf(pair, picture)).reverse();
  return {
    subject: snapshot.subject,
    leaders: leadersOf(ranked.standings).map((image) => picture(ranked.images[image]!)),
    changes: changes.sort((x, y) => y.at.localeCompare(x.at)).slice(0, CHANGES_LISTED),
    changeCount: changes.length,
    acceptedCycles: batch.journal.acceptedCycles.size,
    ...countOpen(batch),
    needsAcceptOpen: !(await isSettled(context, batch)),
    blockers: blockersOf(snapshot),
    signoff: viewSignoff(snapshot),
  };
}
