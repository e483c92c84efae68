import { expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { runModel } from "./run-model.ts";

test("random sequences leave the rulings, the standing and the sign-off as the model has them", async () => {
  const counts = await runModel(scratch(), { runs: 50, seed: 1 });
  // A run in which the rarer actions and checks never came up would prove little.
  expect(Object.keys(counts)).toEqual(
    expect.arrayContaining([
      ...["undo", "take a ruling back", "withdraw the answers", "exclude", "bring back", "change the rule"],
      ...["sign off", "reopen", "add an image", "retire an image", "restart", "move the folder", "overwrite the files"],
      ...["checked: certain, with questions open", "checked: all say ready", "checked: verify holds"],
    ]),
  );
}, 600_000);
