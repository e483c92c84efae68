import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../folder/results/verify.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { numberedImage, writeBatch } from "../testing/batch.ts";
import { tiebreak, writeFiles } from "../testing/cli.ts";
import { CLEAR, SPLIT } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";
import { startTeam } from "../testing/team.ts";

const referencesIn = async (api, id) =>
  (await api.get(`/batches/${id}/briefing`)).references.map(({ file, label }) => [file, label]);

test("references come from the verdict, the brief and their folders, and a candidate stays one", async () => {
  const brief =
    "Like ![the pose](<./art/my pose.bmp>) and [the light](art/light%201.bmp), not ![](0.bmp), ![](../out.bmp) or ![](https://example.com/x.png)";
  const root = scratch();
  const folder = writeBatch(path.join(root, "fox"), SPLIT, { verdict: { brief } });
  const sheet = folder.addImage(10, { file: "sheet.bmp" });
  ["art/my pose.bmp", "art/light 1.bmp", "refs/style.bmp", "References/old/mood.bmp", "../out.bmp"].forEach((file, n) =>
    folder.addImage(11 + n, { file }),
  );
  folder.addImage(1, { file: "refs/copy.bmp" });
  folder.editVerdict(() => ({ references: [{ ...sheet, label: "Character sheet" }, { file: "gone.bmp" }] }));
  const { lead, reviewers, id } = await startTeam(root, ["ann"]);

  expect(await referencesIn(reviewers[0], id)).toEqual([
    ["sheet.bmp", "Character sheet"],
    ["art/my pose.bmp", "the pose"],
    ["art/light 1.bmp", "the light"],
    ["References/old/mood.bmp", "mood"],
    ["refs/style.bmp", "style"],
  ]);
  const { batch } = await reviewers[0].take(id);
  expect(batch.references[0]).toMatchObject({ width: 11, height: 1 });
  expect((await reviewers[0].raw("GET", batch.references[0].url)).status).toBe(200);
  await expectRefusal(reviewers[0].get(`/batches/${id}/references/${folder.images[1].sha256}`), 404, "unknown-image");
  expect(await lead.get(`/batches/${id}/roster`)).toMatchObject({ images: { length: 3 }, newcomers: [] });
  expect((await lead.ranking(id)).warnings).toEqual(["the reference gone.bmp is missing"]);
});

test("a reference is part of what is signed, and never joins a later round", async () => {
  const folder = writeBatch(scratch(), CLEAR);
  folder.addImage(10, { file: "refs/sheet.bmp" });
  const api = await startApi(folder.root);
  await api.signOff(api.id);
  expect((await verifyFolder(folder.workDir)).holds).toBe(true);

  folder.addImage(11, { file: "refs/second.bmp" });
  await expect.poll(async () => (await api.get("/batches")).batches[0].stage).toBe("stale");
  expect((await verifyFolder(folder.workDir)).differences).toContain("the references have changed");
  expect(await api.post(`/batches/${api.id}/reopen`)).toMatchObject({ round: 2, joined: [] });
});

test("a sign-off of release 0.1 is checked without the references, and the next one with them", async () => {
  const root = scratch();
  cpSync(path.join(import.meta.dirname, "../../e2e/fixtures/release-0.1/batch"), path.join(root, "batch"), {
    recursive: true,
  });
  const api = await startApi(root);
  const { id, name, signoff } = (await api.get("/batches")).batches[0];
  const workDir = path.join(root, name, "artwright");
  writeFiles(path.join(root, name), { "refs/sheet.bmp": numberedImage(10) });
  expect(await verifyFolder(workDir)).toMatchObject({ holds: true, subject: signoff.subject });

  await api.post(`/batches/${id}/reopen`);
  await api.signOff(id, { chosen: signoff.chosen, reason: "as before", acceptOpen: true });
  expect((await verifyFolder(workDir)).holds).toBe(true);
  rmSync(path.join(root, name, "refs"), { recursive: true });
  expect((await verifyFolder(workDir)).differences).toContain("the references have changed");
});

test("references travel in a bundle and an upload, also from outside the folder", async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "fox"), CLEAR);
  folder.addImage(10, { file: "refs/style.bmp" });
  const shared = folder.addImage(11, { file: "../sheets/hero.bmp" });
  folder.editVerdict(() => ({ references: [{ ...shared, label: "Hero" }] }));
  const api = await startApi(root);
  await api.signOff(api.id);
  const zip = await (await api.raw("GET", `/batches/${api.id}/export?format=bundle`)).arrayBuffer();

  const elsewhere = scratch();
  const other = await startApi(elsewhere);
  const [{ id, name, stage }] = (await (await other.upload("/batches", zip)).json()).batches;
  expect(stage).toBe("accepted");
  expect((await referencesIn(other, id)).map(([, label]) => label)).toEqual(["Hero", "style"]);
  expect((await verifyFolder(path.join(elsewhere, name, "artwright"))).holds).toBe(true);
});

test("the report shows the brief as Markdown with nothing live in it, and the references", async () => {
  const brief =
    "A **fox** <script>alert(1)</script> ![far](https://example.com/x.png) [go](javascript:alert(1))\n\n- snow";
  const folder = writeBatch(scratch(), CLEAR, { verdict: { brief } });
  folder.addImage(10, { file: "refs/sheet.bmp" });
  const { stdout } = await tiebreak(folder.root, "export", ".", "--format", "report");
  expect(stdout).toContain("<strong>fox</strong> &#x3C;script>alert(1)&#x3C;/script> far go");
  expect(stdout).toContain("<li>snow</li>");
  expect(stdout).not.toMatch(/<script|example\.com|javascript:/);
  expect(stdout).toMatch(/References<\/h2>[^]*alt="Picture: refs\/sheet\.bmp"/);
});

test("verdict init and begin make no item of a reference", async () => {
  const root = scratch();
  mkdirSync(path.join(root, "fox"));
  ["a", "b", "sheet", "pose"].forEach((name, n) =>
    writeFileSync(path.join(root, "fox", `${name}.bmp`), numberedImage(n)),
  );
  const init = (...args) => tiebreak(root, "verdict", "init", "fox", "fox", ...args);
  await init("--brief", "As in ![](pose.bmp)", "--reference", "fox/sheet.bmp");
  writeFileSync(path.join(root, "fox/sheet.bmp"), numberedImage(9));
  expect((await init("--reference", "fox/sheet.bmp")).json.items.map(({ file }) => file)).toEqual(["a.bmp", "b.bmp"]);
  expect((await tiebreak(root, "begin", "fox")).json).toMatchObject({ images: 2 });
  const api = await startApi(root);
  expect((await api.get(`/batches/${api.id}/briefing`)).references).toMatchObject([
    { label: "sheet", width: 10 },
    { label: "pose" },
  ]);
  expect((await init("--reference", "fox/nothing.bmp")).json.error).toBe("fox/nothing.bmp not found");
});
