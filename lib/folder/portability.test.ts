import fs, { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../db/database.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { initVerdict } from "./creating/init-verdict.ts";
import { FileHashes } from "./disk/file-hashes.ts";
import { replaceFile } from "./disk/replace-file.ts";
import { locateImages } from "./search/locator.ts";

/** A file whose next replacements fail as they do on Windows while another program has it open. */
function fileInUse(platform, refusals) {
  const file = path.join(scratch(), "verdict.json");
  writeFileSync(file, "old");
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const rename = fs.renameSync;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (refusals-- > 0) throw Object.assign(new Error("refused"), { code: "EPERM" });
    rename(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  return file;
}

test("on Windows, a file that is in use for a moment is replaced once it is released", async () => {
  const file = fileInUse("win32", 3);
  await replaceFile(file, "new");
  expect(readFileSync(file, "utf8")).toBe("new");
  expect(readdirSync(path.dirname(file))).toEqual(["verdict.json"]);
});

test("on Windows, a file that stays in use is named as such, and keeps its content", async () => {
  const file = fileInUse("win32", Infinity);
  await expect(replaceFile(file, "new")).rejects.toThrow(`${file} is open in another program`);
  expect(readFileSync(file, "utf8")).toBe("old");
});

test("elsewhere a refusal is final", async () => {
  await expect(replaceFile(fileInUse("linux", 1), "new")).rejects.toMatchObject({ code: "EPERM" });
});

/** An image that also opens under another case and Unicode form, as on macOS. Elsewhere a link stands in for that. */
function twoSpellings() {
  const { root, workDir, images } = writeBatch(scratch(), [[0, 1, "a"]], { verdict: null });
  const [stored, typed] = ["cafe\u0301.bmp", "CAF\u00c9.BMP"];
  renameSync(path.join(root, "0.bmp"), path.join(root, stored));
  if (!fs.existsSync(path.join(root, typed))) symlinkSync(stored, path.join(root, typed));
  return { root, workDir, stored, typed, sha256: images[0].sha256 };
}

test("an image is printed as its folder spells it, not as the judge's caller typed it", async () => {
  const { root, stored, typed, sha256 } = twoSpellings();
  const locations = await locateImages(root, [], [{ file: typed, sha256 }], new FileHashes());
  expect(locations.found.get(sha256).file).toBe(stored);
});

test("an image named again in another spelling stays one item", async () => {
  const { root, workDir, stored, typed } = twoSpellings();
  await initVerdict(workDir, [path.join(root, stored)], {});
  expect(await initVerdict(workDir, [path.join(root, typed)], {})).toMatchObject([{ file: stored }]);
});

test.each(["C# é", "100%41"])("the database is one file in a data directory called %s", async (name) => {
  const parent = scratch();
  mkdirSync(path.join(parent, name));
  const db = await openDatabase(path.join(parent, name));
  onTestFinished(() => db.$disconnect());
  expect(await db.task.count()).toBe(0);
  expect(readdirSync(parent)).toEqual([name]);
});
