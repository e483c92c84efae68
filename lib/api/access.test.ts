import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../testing/api-client.ts";
import { expectRefusal } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { startTeam } from "../testing/team.ts";
import { ROUTES } from "./routes.ts";

// Every other route is for leads. Add one here only if its answer tells nothing of a task before the caller's vote.
const FOR_ANYONE = [
  "GET /health",
  "GET /links/:secret",
  "GET /me",
  "GET /openapi.json",
  "GET /ready",
  "GET /session/provider/callback",
  "POST /links/:secret",
  "POST /session",
  "POST /session/provider",
];
const FOR_REVIEWERS = [
  "DELETE /session",
  "DELETE /tasks/:task/findings/:key",
  "DELETE /tasks/:task/vote",
  "DELETE /tokens/:token",
  "GET /answers",
  "GET /batches",
  "GET /batches/:batch",
  "GET /batches/:batch/answers",
  "GET /batches/:batch/briefing",
  "GET /batches/:batch/events",
  "GET /batches/:batch/progress",
  "GET /batches/:batch/references/:sha256",
  "GET /events",
  "GET /studies",
  "GET /tasks/:task/composites/:index",
  "GET /tasks/:task/findings",
  "GET /tasks/:task/images/:position",
  "GET /tasks/:task/reveal",
  "GET /tokens",
  "GET /waiting",
  "POST /batches/:batch/tasks",
  "POST /tasks",
  "POST /tasks/:task/findings",
  "POST /tasks/:task/skip",
  "DELETE /tasks/:task/skip",
  "POST /tasks/:task/vote",
  "POST /tokens",
  "PUT /me/password",
  "PUT /tasks/:task/findings/:key",
];

const nameOf = ({ method, path }) => `${method} ${path}`;

/** `insider` has a task in the batch `ours`, on which `colleague` has voted; `outsider` is given only `theirs`. */
async function scene() {
  const root = scratch();
  const folder = writeBatch(path.join(root, "ours"), [
    [0, 1, "split"],
    [0, 2, "a"],
    [1, 2, "a"],
  ]);
  writeBatch(path.join(root, "theirs"), [[3, 4, "split"]]);
  const team = await startTeam(root, ["insider", "colleague", "outsider"], { rule: "agreement" });
  const [insider, colleague, outsider] = team.reviewers;
  const [ours, theirs] = (await team.lead.get("/batches")).batches.toSorted((x, y) => x.name.localeCompare(y.name));
  await team.lead.call("PATCH", `/batches/${ours.id}/setup`, { reviewers: [insider.id, colleague.id] });
  await team.lead.call("PATCH", `/batches/${theirs.id}/setup`, { reviewers: [outsider.id] });
  const earlier = await colleague.take(ours.id);
  await colleague.vote(earlier, { ...voteFor(earlier), note: "a telling note" });
  return { ...team, folder, insider, colleague, outsider, batch: ours.id, earlier, task: await insider.take(ours.id) };
}

/** Calls each route, with the scene's own batch, task and images in its path. */
async function walk(client, { batch, task, folder }) {
  const [left, right] = folder.images.map(({ sha256 }) => sha256);
  const values = { batch, task: task.id, sha256: left, left, right };
  const answers = [];
  for (const route of ROUTES) {
    const response = await client.raw(
      route.method,
      route.path.replace(/:(\w+)/g, (_, name) => values[name] ?? "0"),
    );
    const reader = response.body.getReader();
    // An event stream has no end, and any other answer comes in one piece.
    const text = new TextDecoder().decode((await reader.read()).value);
    await reader.cancel();
    const code = response.ok ? null : JSON.parse(text).error.code;
    answers.push({ route, name: nameOf(route), status: response.status, code, seen: text + [...response.headers] });
  }
  return answers;
}

const namesWhere = (answers, isWanted) =>
  answers
    .filter(isWanted)
    .map(({ name }) => name)
    .sort();

test("nobody gets anything but the open routes", async () => {
  const given = await scene();
  for (const client of [
    given.nobody,
    given.client({ authorization: "Bearer tb_wrong", cookie: "tiebreak.session_token=x.y" }),
  ]) {
    expect(namesWhere(await walk(client, given), ({ code }) => code !== "signed-out")).toEqual(FOR_ANYONE);
  }
});

test("a reviewer of another batch gets nothing of this one", async () => {
  const given = await scene();
  const before = await given.db.task.findMany({ where: { batchId: given.batch } });
  const answers = await walk(given.outsider, given);
  const elsewhere = [...FOR_ANYONE, ...FOR_REVIEWERS].filter((name) => !/:batch|:task/.test(name)).sort();
  const refusals = ["leads-only", "unknown-batch", "unknown-task"];
  expect(namesWhere(answers, ({ code }) => !refusals.includes(code))).toEqual(elsewhere);
  for (const { name, seen } of answers.filter(({ code }) => !code)) expect(seen, name).not.toContain(given.batch);
  expect(await given.db.task.findMany({ where: { batchId: given.batch } })).toEqual(before);
});

test("a reviewer gets no lead's route, and no file name, hash or other vote before their own", async () => {
  const given = await scene();
  const answers = await walk(given.insider, given);
  expect(namesWhere(answers, ({ code }) => code !== "leads-only")).toEqual([...FOR_ANYONE, ...FOR_REVIEWERS].sort());
  expect(namesWhere(answers, ({ status }) => status >= 500)).toEqual([]);
  const { images, pairs } = given.folder;
  const secrets = [
    ...images.flatMap(({ file, sha256 }) => [file, sha256.slice(0, 12)]),
    ...pairs.map(({ pair }) => pair),
    ...["a telling note", "colleague", given.colleague.id, given.earlier.id],
  ];
  for (const { name, seen } of answers) for (const secret of secrets) expect(seen, name).not.toContain(secret);
  await expectRefusal(given.insider.get(`/tasks/${given.earlier.id}/reveal`), 404, "unknown-task");
});

test("a pipeline's token can push, pull and wait, for as long as its owner is a lead", async () => {
  const given = await scene();
  await expectRefusal(given.insider.post("/tokens", { name: "farm", folder: "ours" }), 403, "leads-only");
  const { token } = await given.lead.post("/tokens", { name: "farm", folder: "ours" });
  const pipeline = given.client({ authorization: `Bearer ${token}` });
  expect(
    namesWhere(
      await walk(pipeline, given),
      ({ code, name }) => code !== "pipeline-token" && !FOR_ANYONE.includes(name),
    ),
  ).toEqual([
    "GET /batches/:batch/originals/:sha256",
    "GET /batches/:batch/outcome",
    "GET /batches/:batch/record",
    "POST /batches/:batch/reopen",
    "POST /pushes",
    "PUT /pushes/files/:sha256",
  ]);
  await given.db.user.update({ where: { id: given.lead.id }, data: { role: "reviewer" } });
  await expectRefusal(pipeline.get(`/batches/${given.batch}/outcome`), 401, "signed-out");
});

test("a sign-off's choice and a broken verdict's text stay with leads", async () => {
  const { lead, insider, batch, folder } = await scene();
  await lead.signOff(batch, { acceptOpen: true, chosen: ["0.bmp"] });
  expect((await lead.get(`/batches/${batch}`)).signoff.chosen).toEqual(["0.bmp"]);
  expect(await insider.get(`/batches/${batch}`)).toMatchObject({
    state: "signed-off",
    thumbnails: [],
    signoff: { chosen: [] },
  });
  writeFileSync(folder.file("verdict.json"), '{"ranking": [0.bmp');
  expect((await lead.get(`/batches/${batch}`)).error).toMatch(/not JSON/);
  expect((await insider.get(`/batches/${batch}`)).error).toBe("this batch cannot be read; a lead can see why");
});

test("taking a batch away ends its reviewer's task, images and event stream", async () => {
  const { lead, insider, batch, task } = await scene();
  const stream = await insider.raw("GET", `/batches/${batch}/events`);
  expect(stream.status).toBe(200);
  await lead.call("PATCH", `/batches/${batch}/setup`, { reviewers: [] });
  await stream.text();
  await expectRefusal(insider.get(task.images[0].url), 404, "unknown-batch");
  await expectRefusal(insider.vote(task, voteFor(task)), 404, "unknown-batch");
});

test("the audit trail has every write and download that succeeded, and no way to change it", async () => {
  const { lead, insider, batch, task } = await scene();
  await insider.post(`/tasks/${task.id}/skip`);
  await insider.vote(task, voteFor(task));
  await insider.vote(task, voteFor(task));
  await insider.undo(task);
  await expectRefusal(lead.post(`/batches/${batch}/reopen`), 409, "not-signed-off");
  await lead.raw("GET", `/batches/${batch}/export?format=verdict`);
  const { entries } = await lead.get(`/audit?batch=${batch}`);
  expect(entries.map(({ actor, action }) => `${actor.name}: ${action.split(" ")[0]}`).reverse()).toEqual([
    "lead: Change",
    "colleague: Vote",
    "insider: Put",
    "insider: Vote",
    "insider: Undo",
    "lead: Download",
  ]);
  expect(entries[0].batchName).toBe("ours");
  expect((await lead.get(`/audit?person=${insider.id}&before=${entries[1].id}`)).entries).toHaveLength(2);
  expect(ROUTES.filter(({ path }) => path.includes("audit")).map(nameOf)).toEqual(["GET /audit"]);
});
