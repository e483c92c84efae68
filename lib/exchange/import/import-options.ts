import type { PickOptions } from "./picks.ts";
import type { ReadOptions } from "./read-comparisons.ts";

export interface ImportOptions extends ReadOptions, PickOptions {
  /** Rows are people's votes, not a judge's looks. */
  votes?: boolean;
  /** A judge's row is already the outcome of both orders. */
  bothOrders?: boolean;
  /** Who chose, where the file does not say. */
  judge?: string;
  /** What the file's paths call the folder of the images. */
  root?: readonly string[];
  /** Rows about several prompts are meant for one batch. */
  oneBatch?: boolean;
}
