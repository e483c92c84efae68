import type { Tournament } from "../../ranking/tournament.ts";
import { gamesWithout } from "../../ranking/without-rulings.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";

type Ranks = ReadonlyMap<string, number>;

async function fit({ offload }: Context, tournament: Tournament): Promise<Ranks> {
  const hashes = tournament.images.map((image) => image.sha256);
  const judged = gamesWithout(tournament, () => true);
  const { place } = await offload("standings", judged, hashes);
  return new Map(hashes.map((sha256, image) => [sha256, place[image]! + 1]));
}

/** Each image's rank without people's rulings, by hash; null with no rulings or no judge. A vote costs no new fit. */
export async function judgeRanks(context: Context, batch: ServedBatch): Promise<Ranks | null> {
  const { records, ledger, journal, tournament } = batch;
  if (ledger.reviewed.size === 0 || (records.looks === 0 && !ledger.summary)) return null;
  const key = [batch.rereads, records.looks, ledger.images.size, ledger.strays.size, ...journal.retired].join();
  return batch.judgeRanks.of(key, () => fit(context, tournament));
}
