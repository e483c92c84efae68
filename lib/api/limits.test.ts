import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "../contract/limits.ts";
import { voteFor } from "../testing/api-client.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { postBody } from "../testing/exchange.ts";
import { scratch } from "../testing/scratch.ts";
import { startEmptyTeam } from "../testing/team.ts";
import { zipOf } from "../testing/zip.ts";

const splitPair = () => writeBatch(scratch(), [[0, 1, "split"]]);
const text = (length) => "x".repeat(length);

async function expectInvalid(call, field, limit) {
  const { message } = await expectRefusal(call, 400, "invalid");
  expect(message).toMatch(new RegExp(`^${field}: .*\\b${limit}\\b`));
}

test("a request may fill its limit, and one byte more is refused", async () => {
  const api = await startApi(splitPair().root);
  const send = (length) => postBody(api, `/batches/${api.id}/tasks`, "{}".padEnd(length));
  expect(await send(LIMITS.bytesPerRequest)).toMatchObject({ status: 200 });
  expect(await send(LIMITS.bytesPerRequest + 1)).toMatchObject({
    status: 413,
    error: { message: `the body is over ${LIMITS.bytesPerRequest} bytes` },
  });
});

test("a request nested as deep as its size allows is invalid, and no fault of the server", async () => {
  const api = await startApi(splitPair().root);
  const depth = LIMITS.bytesPerRequest / 4;
  const nested = "[".repeat(depth) + "]".repeat(depth);
  const send = (key) => postBody(api, `/batches/${api.id}/tasks`, `{"${key}": ${nested}}`);
  expect(await send("ahead")).toMatchObject({ status: 400 });
  expect((await send("unknown")).status).toBeLessThan(500);
});

test("a note, a finding, a reason and a list each end at their limit", async () => {
  const api = await startApi(splitPair().root);
  const { noteLength, listLength } = LIMITS;
  const task = await api.take(api.id);
  const { subject, ranking } = await api.ranking(api.id);
  const [batch, image] = [`/batches/${api.id}`, ranking[0].sha256];

  const vote = (length) => api.vote(task, { ...voteFor(task), note: text(length) });
  await expectInvalid(vote(noteLength + 1), "note", noteLength);
  await vote(noteLength);

  const finding = { image, severity: "minor", repair: "r", verify: "v" };
  const find = (length) => api.post(`${batch}/findings`, { ...finding, evidence: text(length) });
  await expectInvalid(find(noteLength + 1), "evidence", noteLength);
  await find(noteLength);

  const fail = (count) =>
    api.call("PUT", `${batch}/images/${image}/fit`, { verdict: "DOES NOT FIT", hardFails: Array(count).fill("x") });
  await expectInvalid(fail(listLength + 1), "hardFails", listLength);
  await fail(listLength);

  await expectInvalid(api.post(`${batch}/signoff`, { subject, reason: text(noteLength + 1) }), "reason", noteLength);
});

test("a name and a password each end at their limit", async () => {
  const team = await startEmptyTeam(scratch());
  const { nameLength, shortestPassword, longestPassword } = LIMITS;
  const link = `/links/${(await team.firstLink()).url.split("/").at(-1)}`;
  const join = (name, password) =>
    team.nobody.post(link, { name: text(name), email: "lead@example.com", password: text(password) });
  await expectInvalid(join(nameLength + 1, shortestPassword), "name", nameLength);
  await expectInvalid(join(nameLength, shortestPassword - 1), "password", shortestPassword);
  await expectInvalid(join(nameLength, longestPassword + 1), "password", longestPassword);
  expect(await join(nameLength, longestPassword)).toMatchObject({ user: { name: text(nameLength) } });
});

test("a zip with too many entries is refused, and nothing is kept", async () => {
  const served = scratch();
  const zip = zipOf([{ name: "0.png" }]);
  // Only the count in the zip's last record changes, so the refusal cannot come from reading the entries.
  for (const fromEnd of [14, 12]) zip.writeUInt16LE(LIMITS.filesPerUpload + 1, zip.length - fromEnd);
  const { status, error } = await postBody(await startApi(served), "/batches", zip);
  expect([status, error.message]).toEqual([413, `it has more than ${LIMITS.filesPerUpload} files. Nothing was kept.`]);
  expect(readdirSync(served)).toEqual([]);
});

test("a verdict past its size lists the batch as broken, with the cause", async () => {
  const folder = splitPair();
  writeFileSync(folder.file("verdict.json"), "{}");
  truncateSync(folder.file("verdict.json"), LIMITS.bytesPerVerdict + 1);
  const api = await startApi(folder.root);
  const batch = await api.get(`/batches/${api.id}`);
  expect(batch.state).toBe("broken");
  expect(JSON.stringify(batch)).toContain(`verdict.json is over ${LIMITS.bytesPerVerdict} bytes`);
});
