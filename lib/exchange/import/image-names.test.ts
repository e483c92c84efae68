import { expect, test } from "vitest";
import { imageFolder, importInto } from "../../testing/exchange.ts";

const NESTED = ["cat.bmp", "run1/cat.bmp", "dog.bmp"];

/** The files that the left names of `name,name` rows were taken for. */
async function read(files, rows, options) {
  const table = ["left,right,winner", ...rows.map((row) => `${row},left`)].join("\n");
  const { batch, warnings } = await importInto(imageFolder(files), table, { votes: true, ...options });
  return { files: [...batch.ledger.pairs.values()].map((pair) => pair[pair.outcome].file), warnings };
}

test.each([
  [
    NESTED,
    ["/out/run2/cat.bmp,dog", "/out/run3/cat.bmp,dog"],
    'line 3: "/out/run2/cat.bmp" and "/out/run3/cat.bmp" would both',
  ],
  [["cat.bmp", "dog.bmp"], ["run2\\cat.bmp,run3\\cat.bmp"], 'would both be taken for "cat.bmp"'],
  [NESTED, ["/out/run2/cat.bmp,/out/run1/cat.bmp"], '"/out/run2/cat.bmp" is in another folder than "cat.bmp"'],
])("among %j, the rows %j are refused", async (files, rows, cause) => {
  await expect(read(files, rows)).rejects.toThrow(cause);
});

test("paths from another machine are taken when they agree, and with a warning when nothing bears them out", async () => {
  expect(await read(NESTED, ["/out/cat.bmp,/out/dog.bmp", "/out/run1/cat.bmp,/out/dog.bmp"])).toEqual({
    files: ["cat.bmp", "run1/cat.bmp"],
    warnings: [],
  });
  expect(await read(NESTED, ["/out/run2/cat.bmp,dog"])).toEqual({
    files: ["cat.bmp"],
    warnings: [expect.stringContaining('"/out/run2/cat.bmp" as "cat.bmp"')],
  });
});

test("with roots, two machines' paths are one image, and no other path is", async () => {
  const root = ["C:\\job", "/home/ann/job/"];
  const rows = ["C:\\job\\cat.bmp,dog", "/home/ann/job/cat.bmp,run1/cat.bmp"];
  await expect(read(NESTED, rows)).rejects.toThrow("--root");
  expect(await read(NESTED, rows, { root })).toEqual({ files: ["cat.bmp", "cat.bmp"], warnings: [] });
  for (const name of ["C:\\job\\run2\\cat.bmp", "/tmp/cat.bmp"])
    await expect(read(NESTED, [`${name},dog`], { root })).rejects.toThrow("the folder has no image");
});

test.each([
  ["/data/local-files/?d=set%5Cfox.bmp", "set/fox.bmp"],
  ["/data/local-files/?d=set%5Cfox.bmp", "fox.bmp"],
  ["1a2b3c4d-fox_1.bmp", "fox (1).bmp"],
  ["/data/upload/7/12345678-fox_1.bmp", "set/fox (1).bmp"],
  ["fox_Ab3dE9z.bmp", "fox.bmp"],
  ["/data/upload/7/1a2b3c4d-renard_à_laube_Ab3dE9z.bmp", "renard à l’aube.bmp"],
])("%s is %s", async (name, file) => {
  expect((await read([file, "dog.bmp"], [`${name},dog`])).files).toEqual([file]);
});

test("a name that an upload changed is reported, and a file of that very name goes first", async () => {
  expect((await read(["fox.bmp", "dog.bmp"], ["fox_Ab3dE9z.bmp,dog"])).warnings).toEqual([
    '1 name read without what an upload changed: "fox_Ab3dE9z.bmp" as "fox.bmp"',
  ]);
  expect((await read(["fox.bmp", "fox_Ab3dE9z.bmp"], ["fox_Ab3dE9z.bmp,fox"])).files).toEqual(["fox_Ab3dE9z.bmp"]);
  await expect(read(["fox (1).bmp", "fox [1].bmp"], ["1a2b3c4d-fox_1.bmp,fox (1)"])).rejects.toThrow("could be");
});

test.each(["fox_version.bmp", "fox_Variant.bmp", "fox_0000123.bmp", "20260101-fox.bmp"])(
  "%s is not fox.bmp",
  async (name) => {
    await expect(read(["fox.bmp", "dog.bmp"], [`${name},dog`])).rejects.toThrow("the folder has no image");
  },
);
