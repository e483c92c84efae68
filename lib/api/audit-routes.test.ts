import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Team } from "../accounts/team.ts";
import { chooseJudge } from "../judge/judges/choose-judge.ts";
import { PASSWORD, voteFor } from "../testing/api-client.ts";
import { filesUnder, numberedImage, writeBatch } from "../testing/batch.ts";
import { formOf, modelFiles } from "../testing/model-folders.ts";
import { startReceiver } from "../testing/receiver.ts";
import { scratch } from "../testing/scratch.ts";
import { startEmptyTeam } from "../testing/team.ts";
import { createApi } from "./api.ts";
import { ROUTES } from "./routes.ts";

/** These change nothing that anybody answers for. */
const UNRECORDED = [
  "POST /batches/:batch/tasks",
  "POST /tasks",
  "POST /session/provider",
  "GET /metrics",
  "POST /system/clear",
  "POST /batches/:batch/signoff/draft",
  "POST /batches/:batch/import/preview",
  "POST /studies/import/preview",
  "POST /folders/:folder/judging/preview",
];

const FINDING = { severity: "minor", evidence: "six fingers", repair: "repaint", verify: "count" };

// A new route that writes or downloads fails this test until it has a step here, and so a sentence in the trail.
test("each write and download makes one entry, and none when it changes nothing", { timeout: 60_000 }, async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "foxes"), [
    [0, 1, "split"],
    [0, 2, "a"],
    [1, 2, "a"],
  ]);
  const ring = writeBatch(path.join(root, "ring"), [
    [0, 1, "a"],
    [1, 2, "a"],
    [2, 0, "a"],
  ]);
  const judged = scratch();
  cpSync(folder.workDir, judged, { recursive: true });
  mkdirSync(path.join(root, "plain"));
  for (const n of [5, 6]) writeFileSync(path.join(root, "plain", `${n}.bmp`), numberedImage(n));
  const judge = await chooseJudge({ command: `"${process.execPath}" -e "setInterval(() => {}, 1000)"`, name: "Slow" });
  const team = await startEmptyTeam(root, { judge });
  const api = createApi(team.single.runtime, await Team.start(team.db));
  const lee = await team.join(await team.firstLink(), "Lee");
  const ann = await team.add("Ann");
  const ids = Object.fromEntries((await lee.get("/batches")).batches.map(({ name, id }) => [name, id]));
  const [left, right, third] = folder.images.map(({ sha256 }) => sha256);
  const params = { batch: ids.foxes, sha256: left, left, right, middle: third, person: ann.id };
  const walked = new Set(UNRECORDED);
  let newest = (await lee.get("/audit")).entries[0].id;

  async function news() {
    const { entries } = await lee.get("/audit");
    const added = entries.filter(({ id }) => id > newest);
    newest = entries[0].id;
    return added.map(({ sentence }) => sentence);
  }
  async function step(who, request, body, sentence) {
    const [method, address] = request.split(" ");
    walked.add(request.split("?")[0]);
    const url = address.replace(/:(\w+)/g, (_, name) => params[name]);
    const response = await who.raw(method, url, body);
    const text = await response.text();
    expect(response.status, `${request}: ${text}`).toBe(200);
    expect(await news(), request).toEqual(sentence ? [sentence] : []);
    return text.startsWith("{") && JSON.parse(text);
  }
  async function twice(who, request, body, sentence) {
    await step(who, request, body, sentence);
    await step(who, request, body, null);
  }
  const sending = (init) => ({
    raw: (method, url) => api(new Request(`http://localhost/api/v1${url}`, { method, ...init })),
  });
  const asLead = {
    authorization: `Bearer ${(await step(lee, "POST /tokens", { name: "ci" }, "Lee made the API token “ci”")).token}`,
  };

  await step(lee, "PATCH /defaults", { lease: null }, null);
  await twice(lee, "PATCH /defaults", { reviewers: [ann.id] }, "Lee set the reviewers for all batches to Ann");
  await twice(
    lee,
    "PATCH /batches/:batch/setup",
    { lease: 60 },
    "Lee set the time to answer for the batch to 60 seconds",
  );
  await twice(lee, "PATCH /signoff-settings", { repairs: 4 }, "Lee set the number of repairs for all batches to 4");
  await twice(
    lee,
    "PATCH /batches/:batch/signoff-settings",
    { autoAccept: false },
    "Lee switched automatic acceptance off for the batch",
  );
  await twice(lee, "PUT /batches/:batch/goal", { kind: "winner" }, "Lee set the goal for the batch to the winner");
  await twice(
    lee,
    "PUT /studies/goal",
    { budget: 50 },
    "Lee asked which model is best for all batches, with a budget of 50 answers",
  );
  await twice(lee, "DELETE /studies/goal", {}, "Lee ended the goal “which source is best” for all batches");

  const task = await ann.take(ids.foxes);
  params.task = task.id;
  const onPair = (words) => expect.stringMatching(new RegExp(`^${words} on (0 and 1|1 and 0)$`));
  const position = voteFor(task).pick === "left" ? 0 : 1;
  await twice(ann, "POST /tasks/:task/skip", {}, onPair("Ann skipped the question"));
  await twice(ann, "DELETE /tasks/:task/skip", {}, onPair("Ann went back to the question"));
  await twice(ann, "POST /tasks/:task/vote", voteFor(task, [1, 0]), "Ann chose 1 over 0");
  await twice(ann, "DELETE /tasks/:task/vote", {}, onPair("Ann undid their answer"));
  await step(ann, "POST /tasks/:task/vote", voteFor(task, [1, 0]), "Ann chose 1 over 0");
  await twice(ann, "POST /tasks/:task/vote", voteFor(task), "Ann changed their answer, and chose 0 over 1");
  await twice(
    ann,
    "POST /tasks/:task/vote",
    { ...voteFor(task), note: "sharper" },
    "Ann changed their remarks, and still chose 0 over 1",
  );
  params.key = (
    await step(ann, "POST /tasks/:task/findings", { ...FINDING, position }, "Ann wrote a minor finding on 0")
  ).key;
  await twice(
    ann,
    "PUT /tasks/:task/findings/:key",
    { ...FINDING, position, severity: "major" },
    "Ann wrote a major finding on 0",
  );
  await twice(lee, "PUT /people/:person/exclusion", {}, "Lee excluded Ann, which set 1 vote aside");
  await twice(lee, "DELETE /people/:person/exclusion", {}, "Lee let Ann count again, with 1 vote");
  await step(ann, "DELETE /tasks/:task/findings/:key", {}, "Ann withdrew a finding on 0");

  await lee.see({ images: folder.images.map(({ sha256 }) => ({ url: `/batches/${ids.foxes}/images/${sha256}` })) });
  const ruling = "/batches/:batch/pairs/:left/:right/ruling";
  await twice(lee, `PUT ${ruling}`, { pick: "right" }, "Lee ruled that 1 beats 0");
  await step(lee, `DELETE ${ruling}`, {}, "Lee took back the ruling on 0 and 1");
  await twice(lee, `DELETE ${ruling}`, {}, "Lee withdrew the answers on 0 and 1");
  for (const [method, words] of [
    ["DELETE", "let go of"],
    ["POST", "put back"],
  ]) {
    await step(lee, `PUT ${ruling}`, { pick: "left" }, "Lee ruled that 0 beats 1");
    rmSync(folder.workDir, { recursive: true });
    cpSync(judged, folder.workDir, { recursive: true });
    await twice(lee, `${method} /batches/:batch/lost-rulings`, {}, `Lee ${words} 1 ruling that the folder had lost`);
  }

  const image = "/batches/:batch/images/:sha256";
  const criterion = (await lee.get(`/batches/${ids.foxes}/evidence`)).criteria[0];
  await twice(lee, `PUT ${image}/check`, { check: "snow", pass: false }, "Lee said that 0 fails the check “snow”");
  await twice(
    lee,
    `PUT ${image}/fault`,
    { check: "snow", class: "image fault", why: "none" },
    "Lee classed the check “snow” on 0 as “image fault”",
  );
  await twice(lee, `DELETE ${image}/fault?check=snow`, {}, "Lee took back the class of the check “snow” on 0");
  await twice(lee, `DELETE ${image}/check?check=snow`, {}, "Lee took back the answer to the check “snow” on 0");
  await twice(lee, `PUT ${image}/fit`, { verdict: "FITS" }, "Lee said that 0 fits");
  await twice(lee, `DELETE ${image}/fit`, {}, "Lee took back the fit verdict on 0");
  await twice(
    lee,
    `PUT ${image}/rating`,
    { criterion, rating: 3, evidence: "good" },
    `Lee rated 0 3 of 4 on ${criterion}`,
  );
  await twice(
    lee,
    `DELETE ${image}/rating?criterion=${encodeURIComponent(criterion)}`,
    {},
    `Lee took back the rating of 0 on ${criterion}`,
  );
  for (const n of [7, 8, 9]) writeFileSync(path.join(folder.root, `${n}.bmp`), numberedImage(n));
  const anchors = [7, 8, 9].map((n) => ({ file: `${n}.bmp`, label: `level ${n}`, score: n }));
  await twice(lee, "PUT /batches/:batch/score", { image: left, score: 8, anchors }, "Lee gave 0 a score of 8");
  await twice(lee, "DELETE /batches/:batch/score", {}, "Lee took back the score of 0");
  for (const n of [7, 8, 9]) rmSync(path.join(folder.root, `${n}.bmp`));
  params.key = (
    await step(lee, "POST /batches/:batch/findings", { ...FINDING, image: right }, "Lee wrote a minor finding on 1")
  ).key;
  await twice(lee, "PUT /batches/:batch/findings/:key", { ...FINDING, image: third }, "Lee wrote a minor finding on 2");
  await step(lee, "DELETE /batches/:batch/findings/:key", {}, "Lee withdrew a finding on 2");
  const fix = { image: left, channel: "inpaint", fix: "the hand" };
  params.key = (await step(lee, "POST /batches/:batch/fixes", fix, "Lee wrote a fix for 0")).key;
  await twice(lee, "PUT /batches/:batch/fixes/:key", { ...fix, fix: "the foot" }, "Lee wrote a fix for 0");
  await step(lee, "DELETE /batches/:batch/fixes/:key", {}, "Lee removed a fix for 0");
  await twice(
    lee,
    "PUT /batches/:batch/composition",
    { base: left, steps: [] },
    "Lee composed the next attempt from 0",
  );
  await twice(lee, "DELETE /batches/:batch/composition", {}, "Lee took back the composition of the next attempt");
  params.sha256 = third;
  await step(lee, `POST ${image}/retire`, {}, "Lee retired 2");
  await twice(lee, `POST ${image}/join`, {}, "Lee added 2 to the batch");

  const table = sending({ headers: asLead, body: "left,right,winner\n0.bmp,2.bmp,left\n" });
  await twice(table, "POST /batches/:batch/import?votes=true", {}, "Lee imported 1 comparison, which added 1 ruling");
  const arena = sending({ headers: asLead, body: "prompt,left,right,winner\nan owl,plain/5.bmp,plain/6.bmp,left\n" });
  await twice(
    arena,
    "POST /studies/import?folder=arena&images=&group=prompt&votes=true",
    {},
    "Lee imported 1 comparison into 1 batch under “arena”, which added 1 pair and 1 ruling",
  );
  await step(
    lee,
    "POST /batches/:batch/signoff",
    { subject: (await lee.ranking(ids.foxes)).subject },
    "Lee accepted 0",
  );
  await step(
    lee,
    "GET /batches/:batch/export?format=verdict",
    undefined,
    expect.stringMatching(/^Lee downloaded .*verdict\.json$/),
  );
  await step(lee, "GET /export?format=parquet", undefined, "Lee downloaded study.parquet");
  await twice(
    sending({ headers: asLead, body: formOf(modelFiles(["alpha", "beta"], 20)) }),
    "POST /studies/images?folder=models",
    undefined,
    "Lee added 6 images to the study models",
  );
  await step(lee, "GET /batches/:batch/judgement", undefined, "Lee downloaded JUDGEMENT.md");
  await step(lee, "POST /batches/:batch/reopen", {}, "Lee reopened the batch for round 2");

  params.batch = ids.ring;
  await ann.take(ids.ring);
  await lee.see({ images: ring.images.map(({ sha256 }) => ({ url: `/batches/${ids.ring}/images/${sha256}` })) });
  const cycle = "PUT /batches/:batch/cycles/:left/:middle/:right/ruling";
  await twice(lee, cycle, { accept: true }, "Lee ruled that the cycle of 0, 2 and 1 stays as it is");
  await twice(lee, cycle, { order: [2, 0, 1] }, "Lee ruled that 1 comes first, 0 second and 2 third");

  params.folder = (await lee.get("/folders")).folders[0].id;
  await twice(lee, "POST /folders/:folder/batch", {}, "Lee began a batch of 2 images for people to rank");
  await twice(lee, "POST /folders/:folder/judging", {}, "Lee set Slow to work, for about 2 looks");
  await twice(lee, "DELETE /folders/:folder/judging", {}, "Lee stopped Slow after 0 looks");
  const form = new FormData();
  for (const n of [3, 4]) form.append("files", new Blob([numberedImage(n)]), `owls/${n}.bmp`);
  await step(sending({ headers: asLead, body: form }), "POST /batches", {}, "Lee uploaded owls");

  const pushed = Object.entries(filesUnder(ring.root)).map(([file, sha256]) => ({ file, sha256, size: 1 }));
  for (const { file, sha256 } of pushed) {
    params.sha256 = sha256;
    await step(
      sending({ headers: asLead, body: readFileSync(path.join(ring.root, file)) }),
      "PUT /pushes/files/:sha256?name=copy",
      {},
      null,
    );
  }
  const made = await step(
    lee,
    "POST /pushes",
    { name: "copy", files: pushed },
    "Lee pushed a new batch with 3 files, 3 pairs and 6 looks",
  );
  Object.assign(params, { batch: made.pushed.batch.id, sha256: left });
  await step(lee, "GET /batches/:batch/record", undefined, "Lee downloaded the batch’s records");
  await step(lee, "GET /batches/:batch/originals/:sha256", undefined, "Lee downloaded 0.bmp");
  await twice(lee, "POST /archive", { batches: [params.batch] }, "Lee archived copy");
  await twice(
    lee,
    "POST /archive",
    { batches: [params.batch], archived: false },
    "Lee brought copy back from the archive",
  );
  await step(lee, "DELETE /batches/:batch?name=copy", {}, "Lee deleted copy");

  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { host } = new URL(receiver.url);
  params.webhook = (
    await step(lee, "POST /webhooks", { url: receiver.url, events: ["batch.stale"] }, `Lee added a webhook to ${host}`)
  ).id;
  params.delivery = (await step(lee, "POST /webhooks/:webhook/test", {}, `Lee sent a test to ${host}`)).id;
  await step(lee, "POST /webhooks/:webhook/deliveries/:delivery/retry", {}, `Lee had a message sent to ${host} again`);
  await step(lee, "DELETE /webhooks/:webhook", {}, `Lee removed a webhook to ${host}`);

  params.link = (await step(lee, "POST /invitations", { label: "Bo" }, "Lee invited Bo to join as a reviewer")).id;
  await step(lee, "DELETE /invitations/:link", {}, "Lee withdrew an invitation for Bo");
  const { url } = await step(lee, "POST /invitations", { role: "lead" }, "Lee invited somebody to join as a lead");
  params.secret = url.split("/").at(-1);
  const bo = { name: "Bo", email: "bo@example.com", password: PASSWORD };
  await step(team.nobody, "POST /links/:secret", bo, "Bo joined the team as a lead");
  await step(team.nobody, "POST /session", { email: bo.email, password: PASSWORD }, "Bo signed in");
  const reset = await step(
    lee,
    "POST /people/:person/reset",
    {},
    "Lee made a link with which Ann can set a new password",
  );
  await twice(lee, "PUT /people/:person/role", { role: "lead" }, "Lee made Ann a lead");
  await step(lee, "DELETE /people/:person", {}, "Lee removed Ann");
  params.token = (await lee.get("/tokens")).tokens[0].id;
  await step(lee, "DELETE /tokens/:token", {}, "Lee revoked the API token “ci”");

  const { entries } = await lee.get("/audit");
  expect(entries.map(({ sentence }) => sentence)).toContain("Lee set the reviewers for all batches to Ann");
  const stored = JSON.stringify(await team.db.auditEntry.findMany());
  for (const secret of [PASSWORD, params.secret, reset.url.split("/").at(-1), asLead.authorization.slice(7)])
    expect(stored).not.toContain(secret);

  const [kim, max] = [
    await team.join(await lee.post("/invitations"), "Kim"),
    await team.join(await lee.post("/invitations"), "Max"),
  ];
  await news();
  await step(kim, "PUT /me/password", { current: PASSWORD, password: `new ${PASSWORD}` }, "Kim changed their password");
  await step(max, "DELETE /session", {}, "Max signed out");

  const isDownload = ({ response }) => typeof response === "string" && !/^image|event-stream|json/.test(response);
  const writes = ROUTES.filter((route) => route.method !== "GET" || isDownload(route));
  expect(writes.map(({ method, path }) => `${method} ${path}`).filter((name) => !walked.has(name))).toEqual([]);
});
