import { randomBytes } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../contract/limits.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { imageFolder, postBody } from "../../testing/exchange.ts";
import { scratch } from "../../testing/scratch.ts";
import { entriesOf, zipOf } from "../../testing/zip.ts";
import { segmentsOf } from "./entry-names.ts";

async function setUp() {
  const served = scratch();
  const api = await startApi(served);
  const { root } = writeBatch(scratch(), [
    [0, 1, "split"],
    [1, 2, "a"],
  ]);
  return {
    served,
    api,
    root,
    send: (body, query = "", headers = {}) => postBody(api, `/batches${query}`, body, headers),
  };
}

function formOf(entries) {
  const form = new FormData();
  for (const { name, content } of entries) form.append("file", new Blob([content]), name);
  return form;
}

const AS_SENT = {
  "a zip from macOS": (entries) =>
    zipOf([
      { name: "océan/", mode: 0o040755 },
      ...entries,
      { name: "océan/.DS_Store" },
      { name: "__MACOSX/océan/._0.bmp" },
    ]),
  "a zip from Windows, with backslashes and an old code page": (entries) =>
    zipOf(
      entries.map(({ name, content }) => ({
        content,
        name: Buffer.from(name.replaceAll("/", "\\").replace("é", "\x82"), "latin1"),
      })),
    ),
  "a folder, as a form": (entries) => formOf([{ name: "océan/Thumbs.db", content: "x" }, ...entries]),
  "a zip in a form": (entries) => formOf([{ name: "download (2).zip", content: zipOf(entries) }]),
};

test.each(Object.keys(AS_SENT))("%s becomes the same batch", async (way) => {
  const { served, api, root, send } = await setUp();
  writeFileSync(path.join(root, "large é 狐 #1%20.bin"), randomBytes(300_000));
  const entries = entriesOf(root, "océan/").filter(({ name }) => !way.includes("Windows") || !name.includes("狐"));
  const { status, batches } = await send(AS_SENT[way](entries));
  expect({ status, batches }).toMatchObject({ status: 200, batches: [{ name: "océan", open: 1 }] });
  expect(entriesOf(served).filter(({ name }) => !name.endsWith("/.tiebreak-received"))).toEqual(entries);
  expect(await api.take(batches[0].id)).toMatchObject({ kind: "pair" });
});

test("an upload never replaces a folder, and its name stays in the served one", async () => {
  const { served, root, send } = await setUp();
  const zip = zipOf(entriesOf(root));
  await Promise.all(["fox", "fox", "../.up", "artwright"].map((name) => send(zip, `?name=${name}`)));
  expect(readdirSync(served).sort()).toEqual(["_.up", "fox", "fox-2", "upload"]);
});

test("several batches, bare images, and a verdict beside its images", async () => {
  const { root, send } = await setUp();
  const several = await send(zipOf([...entriesOf(root, "run/a/"), ...entriesOf(root, "run/b/")]));
  expect(several.batches.map(({ name }) => name)).toEqual(["run/a", "run/b"]);
  expect((await send(zipOf(entriesOf(imageFolder(["a.bmp", "sub/b.bmp"]))))).batches).toMatchObject([{ images: 2 }]);
  const flat = entriesOf(root).map((entry) => ({ ...entry, name: path.posix.basename(entry.name) }));
  expect((await send(zipOf(flat))).batches).toMatchObject([{ open: 1, brief: "a test brief" }]);
});

const nearLimit = (number) => ({ name: `${number}.png`, size: LIMITS.bytesPerImage });

test.each([
  ["leads out", [{ name: "../out.png" }]],
  ["leads out", [{ name: "a\\..\\..\\out.png" }]],
  ["leads out", [{ name: "/tmp/out.png" }]],
  ["leads out", [{ name: "C:\\out.png" }]],
  ["is a link", [{ name: "link.png", content: "0.bmp", mode: 0o120777 }]],
  ["two entries", [{ name: "0.bmp" }]],
  ["two entries", [{ name: "0.bmp/x" }]],
  ["needs a password", [{ name: "x.png", flags: 1 }]],
  ["is damaged", [{ name: "x.png", content: "x", checksum: 1 }]],
  ["too many bytes", [{ name: "x.png", content: Buffer.alloc(1_000_000), size: 10 }]],
  ["is over", [{ name: "x.png", size: LIMITS.bytesPerImage + 1 }]],
  ["unpacked, it is over", [1, 2, 3, 4].map(nearLimit)],
  ["folders deep", [{ name: "a/".repeat(LIMITS.foldersDeepPerUpload) + "x" }]],
  ["no file can be called", [{ name: "x".repeat(300) }]],
  ['version "2"', [{ name: "b/0.bmp" }, { name: "b/artwright/verdict.json", content: '{"artwright": "2"}' }]],
])("a zip is refused and nothing is kept: %s (%#)", async (cause, extra) => {
  const { served, root, send } = await setUp();
  const { status, error } = await send(zipOf([...entriesOf(root), ...extra]));
  expect(error.message).toContain(cause);
  expect([413, 422]).toContain(status);
  expect(readdirSync(served)).toEqual([]);
});

test("other bodies are refused and nothing is kept", async () => {
  const { served, root, send } = await setUp();
  const whole = new Response(formOf([...entriesOf(root), { name: "x.bin", content: randomBytes(200_000) }]));
  const type = { "content-type": whole.headers.get("content-type") };
  const cut = Buffer.from(await whole.arrayBuffer()).subarray(0, -100_000);
  const dropped = new ReadableStream({
    start: (stream) => stream.enqueue(cut),
    pull: (stream) => stream.error(new Error("reset")),
  });
  for (const [cause, body, headers] of [
    ["no zip file", "hello"],
    ["no zip file", undefined],
    ["holds no batch", zipOf([{ name: "notes.txt" }])],
    ["without its images", zipOf(entriesOf(path.join(root, "artwright"), "artwright/"))],
    ["leads out", formOf([{ name: "../x.png", content: randomBytes(200_000) }, ...entriesOf(root)])],
    ["cut short", cut, type],
    ["cut short", dropped, type],
    ["damaged", "x", { "content-type": "multipart/form-data" }],
    ["is over", "x", { "content-length": String(LIMITS.bytesPerUpload + 1) }],
  ]) {
    expect((await send(body, "", headers)).error.message).toContain(cause);
    expect(filesUnder(served)).toEqual({});
    expect(readdirSync(served)).toEqual([]);
  }
});

test("no name that is let through leaves the folder, on any system", () => {
  const name = fc
    .array(fc.constantFrom("..", ".", "/", "\\", "a", "C:", " "), { maxLength: 8 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(name, (text) => {
      let segments;
      try {
        segments = segmentsOf(text) ?? ["ignored"];
      } catch (error) {
        return error.code === "upload-refused";
      }
      return [path.posix, path.win32].every((system) =>
        system.join("/root", ...segments).startsWith(system.join("/root/")),
      );
    }),
    { seed: 7, numRuns: 2000 },
  );
});
