import { expect, test } from "vitest";
import { frameAt, frameEnds, stepTime } from "./playback";

const [slow, quick] = [frameEnds([200, 0]), frameEnds([50, 50, 50])];
const framesAt = (time) => [frameAt(slow, time), frameAt(quick, time)].join();

function walk(direction, steps) {
  let time = 0;
  return Array.from({ length: steps }, () => framesAt((time = stepTime([slow, quick], time, direction))));
}

test("stepping passes over no frame of either animation, and loops", () => {
  expect(walk(1, 6)).toEqual(["0,1", "0,2", "0,0", "1,1", "1,2", "0,0"]);
  expect(walk(-1, 6)).toEqual(["1,2", "1,1", "0,0", "0,2", "0,1", "0,0"]);
});
