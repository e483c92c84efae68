import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { writeNewImage } from "../testing/evidence.ts";
import { scratch } from "../testing/scratch.ts";
import { unzipInto } from "../testing/zip.ts";

/** Its images are links to files beside its folder. */
function linkedBatch(options) {
  const outer = scratch();
  const { root, images } = writeBatch(path.join(outer, "fox"), [[0, 1, "a"]], options);
  for (const { file } of images) {
    renameSync(path.join(root, file), path.join(outer, `real-${file}`));
    symlinkSync(path.join(outer, `real-${file}`), path.join(root, file));
  }
  return { outer, root, images };
}

async function bundleOf(outer) {
  const result = await tiebreak(outer, "export", "fox", "--format", "bundle", "-o", "fox.zip");
  const copy = scratch();
  const names = await unzipInto(copy, readFileSync(path.join(outer, "fox.zip")));
  return { ...result, copy, files: names.filter((name) => !name.startsWith("artwright/")) };
}

test("a bundle and a report of a folder of links hold the images", async () => {
  const { outer, images } = linkedBatch();
  const bundle = await bundleOf(outer);
  expect(bundle).toMatchObject({ code: 0, stderr: "", files: ["0.bmp", "1.bmp"] });
  for (const image of images) expect(sha256(readFileSync(path.join(bundle.copy, image.file)))).toBe(image.sha256);
  const report = await tiebreak(outer, "export", "fox", "--format", "report");
  expect(report).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining('src="data:image/') });
});

test("no other file is drawn in, and the bundle that lacks it fails", async () => {
  const elsewhere = scratch();
  writeNewImage(elsewhere, "holiday.bmp", 1);
  writeNewImage(elsewhere, "named.bmp", 2);
  writeFileSync(path.join(elsewhere, "private.txt"), "private");
  const named = path.join(elsewhere, "named.bmp");
  const items = [
    { id: "A", file: "unrecorded.bmp" },
    { id: "B", file: "text.bmp", sha256: sha256("private") },
    { id: "C", file: named, sha256: sha256(readFileSync(named)) },
  ];
  const { outer, root } = linkedBatch({ verdict: { items } });
  symlinkSync(path.join(elsewhere, "holiday.bmp"), path.join(root, "unrecorded.bmp"));
  symlinkSync(path.join(elsewhere, "private.txt"), path.join(root, "text.bmp"));
  const { code, json, files, stderr } = await bundleOf(outer);
  expect({ code, files }).toEqual({ code: 1, files: ["0.bmp", "1.bmp"] });
  expect(json.missing.sort()).toEqual(items.map(({ file }) => file).sort());
  expect(stderr.match(/is left out/g)).toHaveLength(3);
});

test("a bundle that lacks an image fails when it is printed too", async () => {
  const { outer } = linkedBatch();
  rmSync(path.join(outer, "real-1.bmp"));
  const result = await tiebreak(outer, "export", "fox", "--format", "bundle");
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("lacks 1 of the batch's images") });
});
