import { expect, test } from "vitest";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { rank } from "./report.ts";
import { rulingRow } from "./rulings.ts";

const fox = { file: "fox.png", sha256: "f".repeat(64) };
const owl = { file: "owl.png", sha256: "0".repeat(64) };

test.each([
  { left: fox.sha256, winner: "a" },
  { left: fox.file, winner: null },
])("a ruling must name the pair's images by hash: %j", (decision) => {
  expect(() => rulingRow(newPairRow(fox, owl), { ...decision, by: "lead" }, { id: "1" })).toThrow(RangeError);
});

test("an image does not play itself", () => {
  const pair = newPairRow(fox, { ...fox, file: "copy.png" });
  expect(rank([pair], [newMatchRow(pair, "1", "a"), newMatchRow(pair, "2", "a")]).games).toBe(0);
});
