import { expect, test } from "vitest";
import { listTree, tiebreak, writeFiles } from "../testing/cli.ts";
import { imageFolder } from "../testing/exchange.ts";

function folderWith(table) {
  const folder = imageFolder(["fox/a.bmp", "fox/b.bmp"]);
  writeFiles(folder, { "votes.csv": table });
  return folder;
}

test("makes a valid batch of a folder of images, and warns of what it skipped", async () => {
  const folder = folderWith("x,y,best\na.bmp,b.bmp,y\na.bmp,b.bmp,\n");
  const columns = ["--left", "x", "--right", "y", "--winner", "best"];
  const { code, json, stderr } = await tiebreak(folder, "import", "votes.csv", "--into", "fox", "--votes", ...columns);
  expect({ code, json }).toMatchObject({ code: 0, json: { rows: 2, skipped: 1, added: { rulings: 1 }, ok: true } });
  expect(stderr).toBe("warning: 1 row skipped (no answer): line 3\n");
  expect((await tiebreak(folder, "rank", "--work", "fox/artwright")).json.ranking[0].file).toBe("b.bmp");
  expect((await tiebreak(folder, "verdict", "validate", "fox")).json.problems).toEqual([]);
});

test.each([
  [["votes.csv", "--into", "fox"], 'line 2: the folder has no image "c"'],
  [["none.csv", "--into", "fox"], "no file none.csv"],
  [["votes.csv", "--into", "none"], "no folder none"],
])("import %j fails, and writes nothing", async (args, cause) => {
  const folder = folderWith("left,right,winner\na,c,left\n");
  const before = listTree(folder);
  expect(await tiebreak(folder, "import", ...args)).toMatchObject({
    code: 1,
    json: { error: expect.stringContaining(cause) },
  });
  expect(listTree(folder)).toEqual(before);
});
