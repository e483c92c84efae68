import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../contract/digest.ts";
import { writeFiles } from "../../testing/cli.ts";
import { scratch } from "../../testing/scratch.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { locateImages } from "./locator.ts";

const FOX = sha256("fox");

async function fileFound(served, root, hint, items = []) {
  const { found } = await locateImages(root, items, [{ file: hint, sha256: FOX }], new FileHashes([served]));
  return found.get(FOX)?.file;
}

test.each([
  "renders/fox é.png",
  "../elsewhere/batch/renders/fox é.png",
  "/home/someone/batch/renders/fox é.png",
  "D:\\work\\batch\\renders\\fox é.png",
  "\\\\server\\share\\renders\\fox é.png",
  "renders/fox e\u0301.png",
  "its old name.png",
  "decoy.png",
])("finds an image recorded as %s", async (hint) => {
  const root = scratch();
  writeFiles(root, { "renders/fox é.png": "fox", "decoy.png": "hen", "artwright/pairs/copy.png": "fox" });
  expect(await fileFound(root, root, hint)).toBe("renders/fox é.png");
});

test("finds an image beside the batch, if that is served too", async () => {
  const served = scratch();
  writeFiles(served, { "pool/fox.png": "fox", "batch/artwright/pairs.jsonl": "" });
  const root = path.join(served, "batch");
  expect(await fileFound(served, root, "pool/fox.png")).toBe("../pool/fox.png");
  expect(await fileFound(root, root, "pool/fox.png")).toBeUndefined();
});

test("no recorded path or link reaches a file outside the served folder", async () => {
  const outer = scratch();
  const root = path.join(outer, "served");
  mkdirSync(root);
  writeFileSync(path.join(outer, "fox.png"), "fox");
  symlinkSync(path.join(outer, "fox.png"), path.join(root, "link.png"));
  symlinkSync(outer, path.join(root, "up"));
  const segment = fc.oneof(
    fc.constantFrom("..", ".", "", "up", "served", "fox.png", "link.png", outer, "\0"),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(segment, { maxLength: 4 }), fc.constantFrom("/", "\\"), async (segments, separator) => {
      const file = segments.join(separator);
      const locations = await locateImages(root, [{ id: "A", file }], [{ file, sha256: FOX }], new FileHashes([root]));
      expect([...locations.found, ...locations.hashes]).toEqual([]);
    }),
    {
      seed: 7,
      numRuns: 400,
      examples: [
        [["..", "fox.png"], "/"],
        [[outer, "fox.png"], "/"],
        [["up", "fox.png"], "/"],
        [["link.png"], "/"],
      ],
    },
  );
});

test("a file is hashed once for each change", async () => {
  const file = path.join(scratch(), "fox.png");
  const hashes = new FileHashes();
  writeFileSync(file, "fox");
  await hashes.of(file);
  await hashes.of(file);
  expect(hashes.revision).toBe(1);
  writeFileSync(file, "a hen");
  expect((await hashes.of(file)).sha256).toBe(sha256("a hen"));
});
