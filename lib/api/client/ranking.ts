import { keepPreviousData } from "@tanstack/react-query";
import type { Certainty } from "../schemas/certainty.ts";
import type { Cycles } from "../schemas/cycles.ts";
import type { ImageRecord } from "../schemas/image-record.ts";
import type { Matrix } from "../schemas/matrix.ts";
import type { Ranking } from "../schemas/ranking.ts";
import { getQuery, type Query } from "./query.ts";

export type { Certainty, ImageCertainty } from "../schemas/certainty.ts";
export type { CycleGroup } from "../schemas/cycles.ts";
export type { RankedImage } from "../schemas/game.ts";
export type { ImageRecord } from "../schemas/image-record.ts";
export type { Matrix } from "../schemas/matrix.ts";
export type { Ranking, RankingRow } from "../schemas/ranking.ts";

export function rankingQuery(batchId: string): Query<Ranking> {
  return getQuery(["batch", batchId, "ranking"], `/batches/${batchId}/ranking`);
}

export function certaintyQuery(batchId: string): Query<Certainty> {
  return getQuery(["batch", batchId, "certainty"], `/batches/${batchId}/certainty`);
}

/** The last window stays on screen, and keeps the focus, until the next is there. */
export function matrixQuery(batchId: string, row: number, column: number): Query<Matrix> {
  const path = `/batches/${batchId}/matrix?row=${row}&column=${column}`;
  return { ...getQuery<Matrix>(["batch", batchId, "matrix", row, column], path), placeholderData: keepPreviousData };
}

export function cyclesQuery(batchId: string, page: number): Query<Cycles> {
  const path = `/batches/${batchId}/cycles?page=${page}`;
  return { ...getQuery<Cycles>(["batch", batchId, "cycles", page], path), placeholderData: keepPreviousData };
}

export function imageRecordQuery(batchId: string, sha256: string): Query<ImageRecord> {
  return getQuery(["batch", batchId, "image", sha256], `/batches/${batchId}/images/${sha256}/record`);
}
