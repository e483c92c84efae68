import { expect, test } from "vitest";
import { foundRows, groupedRows } from "./groups";

test("neighbours whose order is not established share a group", () => {
  const rows = [true, true, false, false, true, null].map((close_to_next, at) => ({ rank: at + 1, close_to_next }));
  expect(groupedRows(rows).map(({ group }) => group.join("-"))).toEqual(["1-3", "1-3", "1-3", "4-4", "5-6", "5-6"]);
});

test("a search ignores case, accents and Unicode form, takes signs as text, and finds a rank", () => {
  const rows = ["renders/oce\u0301an 1.png", "OCÉAN (2).png", "海 #3+.png"].map((file, at) => ({ file, rank: at + 1 }));
  const ranks = (search) => foundRows(rows, search).map(({ row }) => row.rank);
  expect(["océan", "1 ocean", "(2", "海 +", "#2", ".*"].map(ranks)).toEqual([[1, 2], [1], [2], [3], [2], []]);
});
