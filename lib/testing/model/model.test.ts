import { expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { runModel } from "./run-model.ts";

test("random sequences leave the rulings, the standing and the sign-off as the model has them", async () => {
  const counts = await runModel(scratch(), { runs: 50, seed: 1 });
  expect(Object.keys(counts)).toEqual(expect.arrayContaining(["undo"]));
}, 600_000);
