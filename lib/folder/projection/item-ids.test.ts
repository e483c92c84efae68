import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../contract/digest.ts";
import { itemId } from "../../contract/verdict.ts";
import { leadOf, writeNewImage } from "../../testing/evidence.ts";
import { Batch } from "../batch/batch.ts";
import { saveVerdict } from "../results/save-verdict.ts";
import { verifyFolder } from "../results/verify.ts";

const GAMES = [0, 1, 2].flatMap((a) => [1, 2, 3].flatMap((b) => (a < b ? [[a, b, "a"]] : [])));

/** Each row says which file it was written for. */
const rowsFor = (id, file) => ({
  fit: [{ id, verdict: "FITS", about: file }],
  fixes: [{ id, channel: "setting", fix: file, about: file }],
});

async function judged(verdict = rowsFor("D", "3.bmp")) {
  const lead = await leadOf(GAMES, { verdict });
  const { folder, overwrite } = lead;
  return {
    ...lead,
    save: async () => saveVerdict(await Batch.open(folder.workDir)),
    /** As the judge's tool does it. */
    addImage(file) {
      const stored = folder.verdict();
      const id = itemId(stored.items.length);
      writeNewImage(folder.root, file, file.length);
      const item = { id, file, sha256: sha256(readFileSync(path.join(folder.root, file))) };
      overwrite({ ...stored, items: [...stored.items, item] });
      return id;
    },
    addRows(id, file) {
      const [stored, { fit, fixes }] = [folder.verdict(), rowsFor(id, file)];
      overwrite({ ...stored, fit: [...stored.fit, ...fit], fixes: [...stored.fixes, ...fixes] });
    },
    /** As release 0.1 left the file after a retirement. */
    leaveNoRoom: () => overwrite(JSON.parse(JSON.stringify(folder.verdict()).replaceAll('"D1"', '"D"'))),
  };
}

function expectRowsInPlace({ folder }, files) {
  const { items, fit, fixes } = folder.verdict();
  const fileOf = new Map(items.map(({ id, file }) => [id, file]));
  expect(fileOf.size).toBe(items.length);
  for (const rows of [fit, fixes]) {
    expect(rows.map(({ id }) => fileOf.get(id))).toEqual(rows.map(({ about }) => about));
    expect(rows.map(({ about }) => about).sort()).toEqual(files);
  }
}

test.each([
  [[1], true],
  [[1], false],
  [[3], true],
  [[0, 1], false],
  [[2, 3], false],
])("with images %j retired, the judge's new items clash with none (a write between: %s)", async (retired, writes) => {
  const lead = await judged();
  for (const image of retired) await lead.onImage("POST", image, "retire");
  const ids = [lead.addImage("new.bmp"), lead.addImage("newer.bmp")];
  if (writes) await lead.save();
  lead.addRows(ids[0], "new.bmp");
  lead.addRows(ids[1], "newer.bmp");
  expectRowsInPlace(lead, [...(retired.includes(3) ? [] : ["3.bmp"]), "new.bmp", "newer.bmp"]);

  for (const image of retired) await lead.onImage("POST", image, "join");
  lead.addRows(lead.addImage("newest.bmp"), "newest.bmp");
  await lead.save();
  expectRowsInPlace(lead, ["3.bmp", "new.bmp", "newer.bmp", "newest.bmp"]);
});

test("an image that a lead adds after a retirement is out of the judge's way too", async () => {
  const lead = await judged();
  await lead.onImage("POST", 1, "retire");
  writeNewImage(lead.folder.root, "joined.bmp", 1);
  const [{ sha256 }] = (await lead.get("/roster")).newcomers;
  await lead.call("POST", `/images/${sha256}/join`);
  lead.addRows(lead.addImage("new.bmp"), "new.bmp");
  expectRowsInPlace(lead, ["3.bmp", "new.bmp"]);
});

test("rows that the judge writes under the letters it read before a retirement reach their images", async () => {
  const lead = await judged({});
  await lead.onImage("POST", 1, "retire");
  lead.addRows("B", "1.bmp");
  lead.addRows("D", "3.bmp");
  await lead.save();
  expectRowsInPlace(lead, ["3.bmp"]);
  await lead.onImage("POST", 1, "join");
  expectRowsInPlace(lead, ["1.bmp", "3.bmp"]);
});

test.each([
  [["3.bmp"], true],
  [["3.bmp"], false],
  [[], false],
])(
  "a sign-off with no room holds, and the clash that follows is mended (rows of %j, a write between: %s)",
  async (old, writes) => {
    const lead = await judged(old.length > 0 ? undefined : {});
    await lead.onImage("POST", 1, "retire");
    await lead.sign({ result: "rejected" });
    lead.leaveNoRoom();
    const signed = lead.folder.verdict();
    await lead.save();
    expect(lead.folder.verdict()).toEqual(signed);
    expect((await verifyFolder(lead.folder.workDir)).differences).toEqual([]);

    expect(lead.addImage("new.bmp")).toBe("D");
    if (writes) await lead.save();
    lead.addRows("D", "new.bmp");
    await lead.save();
    expectRowsInPlace(lead, [...old, "new.bmp"]);
  },
);
