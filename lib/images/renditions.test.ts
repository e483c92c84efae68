import { existsSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { difference, flat, noise, saved } from "../testing/images.ts";
import { scratch } from "../testing/scratch.ts";
import { probeImage } from "./probe.ts";
import { Renditions } from "./renditions.ts";

const filesIn = (dir) => readdirSync(dir, { recursive: true }).filter((name) => name.includes("."));

describe("the cache", () => {
  test("concurrent requests for the view and full size of a small image make one file, which lasts", async () => {
    const [dir, source] = [scratch(), saved(await noise(900, 700).png().toBuffer())];
    const renditions = new Renditions(dir);
    const results = await Promise.all(["view", "full", "view", "full"].map((size) => renditions.get(source, size)));
    expect(results[2]).toBe(results[0]);
    expect(filesIn(dir)).toHaveLength(1);
    const { ino } = statSync(results[0].path);
    rmSync(source.path);
    expect(await new Renditions(dir).get(source, "full")).toEqual({ path: results[0].path, type: "image/png" });
    expect(statSync(results[0].path).ino).toBe(ino);
  });

  test("a changed file is refused and caches nothing, until it is put back", async () => {
    const original = await flat(8, 8, "red").png().toBuffer();
    const [dir, source] = [scratch(), saved(original)];
    const renditions = new Renditions(dir);
    await flat(8, 8, "blue").png().toFile(source.path);
    await expect(renditions.get(source, "view")).rejects.toMatchObject({ kind: "conflict", code: "image-changed" });
    expect(filesIn(dir)).toEqual([]);
    writeFileSync(source.path, original);
    expect(await difference((await renditions.get(source, "view")).path, original)).toBe(0);
  });

  test("a cache that was emptied fills again", async () => {
    const [dir, source] = [scratch(), saved(await noise(8, 8).png().toBuffer())];
    const renditions = new Renditions(dir);
    await renditions.get(source, "view");
    rmSync(dir, { recursive: true });
    expect(await difference((await renditions.get(source, "view")).path, source.path)).toBe(0);
  });

  test("past its budget the cache drops what has gone unused the longest, and no stranger's file", async () => {
    const dir = scratch();
    const [used, unused, added] = await Promise.all(
      [40, 41, 42].map(async (width) => saved(await noise(width, 40).png().toBuffer())),
    );
    const earlier = new Renditions(dir);
    const files = [
      (await earlier.get(used, "view")).path,
      (await earlier.get(unused, "view")).path,
      path.join(dir, "notes.png"),
    ];
    writeFileSync(files[2], "mine");
    files.forEach((file, index) => utimesSync(file, index + 1, index + 1));

    const renditions = new Renditions(dir, statSync(files[0]).size * 2.5);
    await renditions.get(used, "view");
    files.push((await renditions.get(added, "view")).path);
    await expect
      .poll(() => files.map((file) => existsSync(file)), { timeout: 30_000 })
      .toEqual([true, false, true, true]);
  });

  test("a probe sees a file change", async () => {
    const source = saved(await noise(8, 8).webp().toBuffer());
    await probeImage(source.path);
    writeFileSync(source.path, await noise(5, 9).webp().toBuffer());
    expect(await probeImage(source.path)).toEqual({ width: 5, height: 9, frames: 1 });
  });
});
