import type { Ranking } from "../schemas/ranking.ts";
import { getQuery, type Query } from "./query.ts";

export type { Ranking, RankingRow } from "../schemas/ranking.ts";

export function rankingQuery(batchId: string): Query<Ranking> {
  return getQuery(["batch", batchId, "ranking"], `/batches/${batchId}/ranking`);
}
