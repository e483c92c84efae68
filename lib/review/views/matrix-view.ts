import { gameBetween, type GameView } from "../../ranking/game-view.ts";
import type { ServedBatch } from "../served-batch.ts";
import { rankedImageAt, type RankedImage } from "./ranked-image.ts";

/** The ranks of the first row and column, and how many there are of each. */
interface MatrixWindow {
  row: number;
  column: number;
  size: number;
}

interface MatrixView extends MatrixWindow {
  total: number;
  rows: RankedImage[];
  columns: RankedImage[];
  cells: (GameView | null)[][];
}

/** One window on the win matrix, moved back inside it if need be. Its cost does not depend on the batch's size. */
export async function viewMatrix(batch: ServedBatch, wanted: MatrixWindow): Promise<MatrixView> {
  const snapshot = await batch.snapshot();
  const { order } = snapshot.ranked.standings;
  const { size } = wanted;
  const inside = (rank: number): number => Math.max(1, Math.min(rank, order.length - size + 1));
  const imagesFrom = (rank: number): RankedImage[] =>
    Array.from(order.subarray(rank - 1, rank - 1 + size), (image) => rankedImageAt(batch, snapshot, image));
  const [row, column] = [inside(wanted.row), inside(wanted.column)];
  const [rows, columns] = [imagesFrom(row), imagesFrom(column)];
  const cells = rows.map(({ sha256 }) =>
    columns.map((other) => (other.sha256 === sha256 ? null : gameBetween(batch.ledger, sha256, other.sha256))),
  );
  return { total: order.length, row, column, size, rows, columns, cells };
}
