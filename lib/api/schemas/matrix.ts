import * as z from "zod";
import { gameSchema, rankedImageSchema } from "./game.ts";

const fromOne = z.coerce.number().int().min(1);

export const matrixQuerySchema = z.object({
  row: fromOne.default(1).describe("The rank of the first row"),
  column: fromOne.default(1).describe("The rank of the first column"),
  size: fromOne.max(64).default(24).describe("How many rows and columns"),
});

export const matrixSchema = z.object({
  total: z.int(),
  row: z.int(),
  column: z.int(),
  size: z.int(),
  rows: z.array(rankedImageSchema),
  columns: z.array(rankedImageSchema),
  cells: z.array(z.array(gameSchema.nullable())).describe("By row, then column: the row's result. Null against itself"),
});

export type Matrix = z.infer<typeof matrixSchema>;
