import type { ImageRef } from "../contract/rows.ts";
import { textIn } from "../contract/verdict.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { assessmentsOf } from "../folder/projection/assessment.ts";
import { hashOfItem } from "../folder/projection/letters.ts";
import { project } from "../folder/projection/project.ts";
import type { Tournament } from "../ranking/tournament.ts";

/** An image that counts and has no game. It is in no pair, or all of its pairs are waiting. */
export interface Uncompared extends ImageRef {
  /** It cannot be accepted, so nobody needs to compare it. */
  doesNotFit: boolean;
}

function withoutGames({ images, games }: Tournament): ImageRef[] {
  if (games.totals) {
    const { rows } = games.totals.summary;
    return images.filter(({ index }) => rows[index]!.wins + rows[index]!.losses + rows[index]!.ties === 0);
  }
  const hasPlayed = new Uint8Array(images.length);
  games.a.forEach((a, game) => (hasPlayed[a] = hasPlayed[games.b[game]!] = 1));
  return images.filter((_, number) => !hasPlayed[number]);
}

function inNoPair({ items, journal, ledger, images }: Batch): ImageRef[] {
  const unpaired = new Map<string, ImageRef>();
  const add = (file: string, sha256: string): void => {
    if (!ledger.images.has(sha256) && !journal.retired.has(sha256)) unpaired.set(sha256, { file, sha256 });
  };
  for (const item of items) add(item.file, hashOfItem(item, images.locations));
  for (const { file, sha256 } of journal.roster.values()) add(file, sha256);
  return [...unpaired.values()];
}

/** It needs no snapshot, since a deal must not wait for the ranking. A lone image has nothing to be compared with. */
export function uncomparedIn(batch: Batch): Uncompared[] {
  const { tournament, ledger, journal, verdict } = batch;
  if (ledger.images.size === 0 && textIn(verdict?.kind, "pairwise") !== "pairwise") return [];
  const unpaired = inNoPair(batch);
  const images = [...withoutGames(tournament), ...unpaired];
  if (images.length === 0 || tournament.images.length + unpaired.length < 2) return [];
  const { locations } = batch.images;
  const assessments = assessmentsOf(project(verdict ?? { items: [] }, { journal, locations, images }, false));
  return images.map(({ file, sha256 }) => ({
    file,
    sha256,
    doesNotFit: assessments.get(sha256)?.verdict === "DOES NOT FIT",
  }));
}
