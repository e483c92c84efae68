import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { apiClient, useLink } from "../testing/api-client.ts";
import { expectRefusal } from "../testing/api.ts";
import { filesUnder, numberedImage, writeBatch } from "../testing/batch.ts";
import { readJsonLines, readText, tiebreak, writeFiles } from "../testing/cli.ts";
import { CLEAR, SPLIT } from "../testing/fixtures.ts";
import { greyFolder, pixelJudge } from "../testing/judging.ts";
import { scratch } from "../testing/scratch.ts";
import { printedLinks, startServer } from "../testing/serve.ts";
import { answer } from "../testing/team.ts";

/** A team's server, and a judged folder on "another machine" with a pipeline's token for acme. */
async function machines(games = SPLIT, verdict = {}) {
  const root = scratch();
  const server = await startServer([root], { args: ["--team"] });
  onTestFinished(() => server.dispose());
  const { cookie } = await useLink(apiClient(server.url), printedLinks(server.output)[0], "Lee");
  const lead = apiClient(server.url, fetch, { cookie });
  const { token } = await lead.post("/tokens", { name: "farm", folder: "acme/" });
  const folder = writeBatch(path.join(scratch(), "fox"), games, { verdict });
  const run = (...args) => tiebreak(folder.root, ...args, "--token", token);
  const push = async (dir = ".", name = "acme/fox") => (await run("push", dir, server.url, "--name", name)).json;
  const served = (...parts) => path.join(root, "acme/fox", ...parts);
  const pipeline = apiClient(server.url, fetch, { authorization: `Bearer ${token}` });
  const verify = async (dir = ".") => (await tiebreak(folder.root, "verify", dir)).json;
  return { root, server, lead, pipeline, folder, run, push, served, verify };
}

function listOf(root) {
  return Object.entries(filesUnder(root)).map(([file, hash]) => ({
    file,
    sha256: hash,
    size: readFileSync(path.join(root, file)).length,
  }));
}

const NOTHING = { files: 0, pairs: 0, looks: 0 };

test("a push may be repeated, keeps rulings, and a pull makes verify hold", async () => {
  const { server, lead, pipeline, folder, run, push, served, verify } = await machines(SPLIT, { seed: 7 });
  folder.addImage(10, { file: "refs/sheet.bmp" });
  appendFileSync(
    folder.file("matches.jsonl"),
    readText(folder.file("matches.jsonl")).split("\n")[2].replace("}", ', "seed": 18446744073709551615}\n'),
  );
  const before = filesUnder(folder.root);
  const { batch: id, url, ...pushed } = await push();
  expect({ url, ...pushed }).toMatchObject({
    url: `${server.url}/batches/${id}`,
    round: 1,
    stage: "review",
    added: { files: 4, pairs: 3, looks: 7 },
  });
  expect(filesUnder(folder.root)).toEqual(before);
  expect(readText(served("artwright/matches.jsonl"))).toBe(readText(folder.file("matches.jsonl")));

  await answer(lead, id, [1, 0]);
  const { missing } = await pipeline.post("/pushes", { name: "acme/fox", files: listOf(folder.root) });
  expect(missing.sort()).toEqual(
    ["matches.jsonl", "pairs.jsonl", "verdict.json"].map((name) => before[`artwright/${name}`]).sort(),
  );
  folder.look(2, "1", "1");
  folder.look(2, "1", "1");
  expect(await push()).toMatchObject({ batch: id, stage: "ready", added: { ...NOTHING, looks: 2 } });
  await lead.signOff(id);
  expect(await push()).toMatchObject({ stage: "accepted", added: NOTHING });

  for (let again = 0; again < 2; again++) {
    expect(await run("pull", url, ".")).toMatchObject({ stderr: "", json: { holds: true, unpushed: 0 } });
    expect(await verify()).toMatchObject({ holds: true, signoff: { chosen: ["1.bmp"], by: "Lee" } });
    expect(await push()).toMatchObject({ stage: "accepted", added: NOTHING });
  }
  expect(folder.verdict()).toMatchObject({ seed: 7, status: "final" });
  expect(readText(folder.file("JUDGEMENT.md"))).toBe(readText(served("artwright/JUDGEMENT.md")));
  expect(folder.plainRanking()[0].file).toBe("1.bmp");
  expect(
    Object.keys(filesUnder(folder.root)).filter((file) => !(file in before) && !file.startsWith("artwright/")),
  ).toEqual([]);
});

test("a push that would change an accepted batch is refused, and says how to reopen", async () => {
  const { lead, folder, run, push, served } = await machines(CLEAR);
  const { batch: id, url } = await push();
  await lead.signOff(id);
  const before = filesUnder(served());
  const changes = [
    (copy) => copy.look(0, "1", "2"),
    (copy) => copy.addImage(5),
    (copy) => copy.editVerdict(() => ({ brief: "an owl" })),
  ];
  for (const change of changes) {
    const copy = writeBatch(scratch(), CLEAR);
    cpSync(folder.root, copy.root, { recursive: true });
    change(copy);
    expect((await push(copy.root)).error).toMatch(/409: acme\/fox was accepted.*tiebreak reopen URL/);
  }
  expect(filesUnder(served())).toEqual(before);
  expect((await run("reopen", url)).json.error).toContain("only a lead may reopen a batch that was accepted");
  const { token } = await lead.post("/tokens", { name: "mine" });
  expect((await tiebreak(folder.root, "reopen", url, "--token", token)).json).toEqual({
    round: 2,
    joined: [],
    ok: true,
  });
});

test("a repair under the old name opens round 2, and the earlier image stays on both sides", async () => {
  const { lead, folder, run, push, served, verify } = await machines(CLEAR);
  folder.addImage(10, { file: "refs/sheet.bmp" });
  const { batch: id, url } = await push();
  await lead.signOff(id, { result: "sent back", request: "More snow" });
  folder.addGame(folder.addImage(3, { file: "0.bmp" }), folder.images[1], "a");
  folder.addImage(11, { file: "refs/sheet.bmp" });
  expect(await push()).toMatchObject({ round: 2, stage: "review" });
  expect((await run("reopen", url)).json).toMatchObject({ round: 2, joined: ["0.bmp"] });
  expect(readFileSync(served("0.bmp"))).toEqual(numberedImage(3));
  expect((await lead.get(`/batches/${id}/briefing`)).references).toMatchObject([{ width: 12 }]);

  const waiting = run("wait", url, "--round", "2");
  while (!(await lead.get(`/batches/${id}`)).settled) await answer(lead, id, [3, 0, 1, 2]);
  await lead.signOff(id);
  expect(await waiting).toMatchObject({ code: 0, json: { round: 2, chosen: ["0.bmp"] } });
  await run("pull", url, ".");
  expect(await verify()).toMatchObject({ holds: true, signoff: { chosen: ["0.bmp"] } });
  expect(await push()).toMatchObject({ stage: "accepted", added: NOTHING });

  const empty = path.join(scratch(), "new");
  await run("pull", url, empty);
  expect((await verify(empty)).holds).toBe(true);
  expect(await lead.call("DELETE", `/batches/${id}?name=acme/fox`)).toEqual({ left: [] });
});

test("a folder with only the repairs adds to the batch, under ids of its own", async () => {
  const { lead, push, served } = await machines(CLEAR, { fit: [{ id: "A", verdict: "FITS" }], notes: "first" });
  const { batch: id } = await push();
  await lead.signOff(id, { result: "sent back" });
  const repairs = writeBatch(scratch(), [], { verdict: { brief: "", fit: [{ id: "A", verdict: "FITS WITH FIXES" }] } });
  repairs.addImage(7, { isListed: true });
  for (let again = 0; again < 2; again++) expect(await push(repairs.root)).toMatchObject({ round: 2 });
  expect(JSON.parse(readText(served("artwright/verdict.json")))).toMatchObject({
    brief: "a test brief",
    notes: "first",
    items: [{ id: "A", file: "0.bmp" }, { id: "B" }, { id: "C" }, { id: "D", file: "7.bmp" }],
    fit: [
      { id: "A", verdict: "FITS" },
      { id: "D", verdict: "FITS WITH FIXES" },
    ],
  });
});

test("a pull keeps what was never pushed, and warns that the sign-off is stale", async () => {
  const { lead, folder, run, push, verify } = await machines(SPLIT);
  const { batch: id, url } = await push();
  await lead.upload(`/batches/${id}/import?judge=scripted`, "left,right,winner\n2.bmp,1.bmp,left\n2.bmp,1.bmp,left\n");
  await lead.signOff(id, { acceptOpen: true, chosen: ["0.bmp"] });
  folder.look(0, "1", "1");
  appendFileSync(folder.file("matches.jsonl"), "not a row\n");
  folder.editVerdict(() => ({ notes: "local", mine: 1, brief: "changed here" }));
  const { stderr, json } = await run("pull", url, ".");
  expect(json).toMatchObject({ ok: true, holds: false, unpushed: 1 });
  expect(stderr).toMatch(/1 look that the server lacks.*make the sign-off stale/);
  expect(readText(folder.file("matches.jsonl"))).toContain("not a row");
  expect((await verify()).differences).toContain("the comparisons have changed");
  expect(folder.verdict()).toMatchObject({ mine: 1, brief: "a test brief" });
  expect(JSON.parse(readText(folder.file("verdict.unpushed.json"))).brief).toBe("changed here");

  const other = writeBatch(scratch(), [[5, 6, "a"]]);
  writeFiles(other.root, Object.fromEntries([0, 1, 2].map((n) => [`${n}.bmp`, numberedImage(20 + n)])));
  other.editVerdict(({ items }) => ({ items: items.slice(5) }));
  expect((await run("pull", url, other.root)).json.error).toContain("holds another batch");
});

test("looks keep their meaning where both sides made a pair, each its own way round", async () => {
  const { lead, folder, run, push, served, verify } = await machines([
    [0, 1, "a"],
    [1, 2, "a"],
  ]);
  const { batch: id, url } = await push();
  const [first, , third] = folder.images;
  await lead.see({ images: [first, third].map(({ sha256 }) => ({ url: `/batches/${id}/images/${sha256}` })) });
  await lead.call("PUT", `/batches/${id}/pairs/${first.sha256}/${third.sha256}/ruling`, { pick: "left" });
  const { a, b } = readJsonLines(served("artwright/pairs.jsonl")).at(-1);
  folder.addGame(b, a, "a");
  for (const looks of [2, 0]) expect((await push()).added).toEqual({ ...NOTHING, looks });
  expect(readJsonLines(served("artwright/matches.jsonl")).slice(-2)).toMatchObject([
    { order: "2", pick: "1", winner: "b", winner_sha256: b.sha256 },
    { order: "1", pick: "2", winner: "b", winner_sha256: b.sha256 },
  ]);
  await lead.signOff(id);
  expect((await run("pull", url, ".")).json.unpushed).toBe(0);
  expect((await verify()).holds).toBe(true);
  expect(folder.plainRanking().map(({ file }) => file)).toEqual(["0.bmp", "1.bmp", "2.bmp"]);
});

test("another judge's folder settles no pair by contradicting itself", async () => {
  const { push, served } = await machines(SPLIT);
  await push();
  const second = writeBatch(scratch(), SPLIT, { verdict: { judge: { model: "other" } } });
  for (const looks of [6, 0]) expect(await push(second.root)).toMatchObject({ stage: "review", added: { looks } });
  expect(readJsonLines(served("artwright/other-looks.jsonl"))).toHaveLength(6);
});

test("people's work comes along only when a lead makes the batch", async () => {
  const { server, lead, folder, run, push } = await machines(SPLIT);
  const { batch: id, url } = await push();
  await answer(lead, id, [1, 0]);
  await lead.signOff(id);
  await run("pull", url, ".");
  const copy = await push(".", "acme/copy");
  expect(copy).toMatchObject({ stage: "review", round: 1 });
  expect(await lead.get(`/batches/${copy.batch}`)).toMatchObject({ signoff: null, judgeFinished: true, openPairs: 1 });
  const { token } = await lead.post("/tokens", { name: "mine" });
  const byLead = async (...args) =>
    (await tiebreak(folder.root, "push", ".", `${server.url}/`, "--token", token, ...args)).json;
  expect(await byLead("--name", "acme/copy")).toMatchObject({ stage: "review" });
  expect(await byLead("--wait")).toMatchObject({ name: "fox", stage: "accepted", chosen: ["1.bmp"], ok: true });
});

test("a push that is cut off lists nothing, and the next sends only the rest", async () => {
  const { root, lead, pipeline, folder, push } = await machines();
  const files = listOf(folder.root);
  const send = ({ sha256 }, bytes) => pipeline.upload(`/pushes/files/${sha256}?name=acme/fox`, bytes, "PUT");
  expect((await send(files[0], readFileSync(path.join(folder.root, files[0].file)))).status).toBe(200);
  expect((await send(files[1], "half")).status).toBe(422);
  const { missing, pushed } = await pipeline.post("/pushes", { name: "acme/fox", files });
  expect([missing.length, pushed, (await lead.get("/batches")).total]).toEqual([files.length - 1, null, 0]);
  expect(await push()).toMatchObject({ stage: "review" });
  expect(readdirSync(root)).toEqual(["acme"]);
});

test("images alone become a batch, and more may follow", async () => {
  const { push } = await machines();
  const plain = scratch();
  writeFiles(plain, {
    "a.bmp": numberedImage(1),
    "b.bmp": numberedImage(2),
    "refs/c.bmp": numberedImage(3),
    "cut.png": "no",
  });
  expect(await push(plain)).toMatchObject({
    stage: "uncompared",
    headline: "None of the 2 images has been compared yet.",
  });
  writeFiles(plain, { "d.bmp": numberedImage(4) });
  expect(await push(plain)).toMatchObject({ headline: "None of the 3 images has been compared yet." });
  expect(existsSync(path.join(plain, "artwright"))).toBe(false);
});

test("a pipeline's token reaches nothing outside its folder, and no file of the server's is replaced", async () => {
  const { root, server, lead, pipeline, folder, run, push } = await machines();
  const secret = writeBatch(path.join(root, "acme-secret"), [[5, 6, "a"]]);
  const own = writeBatch(path.join(root, "acme/own"), SPLIT);
  writeFiles(root, { "acme/plain/note.txt": "mine" });
  const hidden = (await lead.get("/batches")).batches.find(({ name }) => name === "acme-secret");
  for (const route of ["outcome", "record", `originals/${secret.images[0].sha256}`]) {
    await expectRefusal(pipeline.get(`/batches/${hidden.id}/${route}`), 404, "unknown-batch");
  }
  const refusals = {
    fox: "name the batch acme/fox",
    "acme/../fox": "must be a path under the served directory",
    "acme/.hidden": "a folder cannot be called",
    "acme/own/inner": "inside another batch",
    "acme/plain": "which is no batch",
  };
  for (const [name, cause] of Object.entries(refusals)) expect((await push(".", name)).error).toContain(cause);
  folder.addImage(9, { file: "0.bmp" });
  expect((await push(".", "acme/own")).error).toContain("the server has another file of that name");
  expect(readFileSync(path.join(own.root, "0.bmp"))).toEqual(numberedImage(0));

  const verdict = JSON.stringify({ ...folder.verdict(), references: [{ file: "../../acme-secret/5.bmp" }] });
  writeFileSync(folder.file("verdict.json"), verdict);
  const files = [{ file: "artwright/verdict.json", sha256: sha256(verdict), size: verdict.length }];
  await pipeline.upload(`/pushes/files/${sha256(verdict)}?name=acme/x`, verdict, "PUT");
  await expectRefusal(pipeline.post("/pushes", { name: "acme/x", files }), 422, "upload-refused");
  await expectRefusal(
    pipeline.post("/pushes", { name: "acme/x", files: [{ ...files[0], file: "../x.png" }] }),
    422,
    "upload-refused",
  );
  expect((await run("push", "nowhere", server.url)).json.error).toBe("no folder nowhere");
});

test("the built-in judge works in the loop: push, send back, pull, judge the new image, push, accept, pull", async () => {
  const { lead, run, push, verify } = await machines();
  const { root, verdict } = await greyFolder(path.join(scratch(), "shoot"), [40, 80, 120]);
  const judge = async () =>
    (await tiebreak(root, "judge", ".", "--goal", "top-2", "--command", pixelJudge("brightness"))).json;
  await judge();
  const { batch: id, url } = await push(root);
  await lead.signOff(id, { result: "sent back", reason: "brighter" });
  expect((await run("pull", url, root)).json.ok).toBe(true);

  await greyFolder(root, [200]);
  expect(await judge()).toMatchObject({ ok: true, looks: 6 });
  expect(await push(root)).toMatchObject({ round: 2, stage: "ready", added: { files: 1, looks: 6 } });
  await lead.signOff(id);
  expect((await run("pull", url, root)).json).toMatchObject({ ok: true });
  expect(await verify(root)).toMatchObject({ ok: true });
  expect(verdict().review).toMatchObject({ round: 2, signoff: { result: "accepted", chosen: { 0: "grey-200.png" } } });
});
