import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tiebreak } from "../testing/cli.ts";
import { leadOf } from "../testing/evidence.ts";
import { CLEAR } from "../testing/fixtures.ts";

const fixes = [{ id: "B", channel: "setting", fix: "more steps" }];

test("wait blocks until a sign-off holds, and verify then exits 0 until an image changes", async () => {
  const { folder, api } = await leadOf();
  const run = (...args) => tiebreak(folder.root, ...args);
  const waiting = run("wait", ".");
  expect(await run("verify", ".")).toMatchObject({
    code: 1,
    json: { differences: expect.arrayContaining(["nobody has signed the batch off"]) },
  });
  await api.signOff(api.id);
  expect(await waiting).toMatchObject({ code: 0, json: { result: "accepted", chosen: ["0.bmp"], ok: true } });
  expect(await run("verify", ".")).toMatchObject({ code: 0, stderr: "", json: { holds: true, ok: true } });

  appendFileSync(path.join(folder.root, "2.bmp"), "x");
  expect(await run("verify", ".")).toMatchObject({ code: 1, json: { holds: false, signoff: { stale: true } } });
  expect(await run("wait", ".", "--timeout", "0.1")).toMatchObject({ code: 5, json: { ok: false } });
});

test.each([
  ["sent back", 3],
  ["rejected", 4],
])("a batch that was %s exits %i, with the fixes", async (result, code) => {
  const { folder, sign } = await leadOf(CLEAR, { verdict: { fixes } });
  await sign({ result });
  const waited = await tiebreak(folder.root, "wait", ".", "--timeout", "0");
  expect(waited).toMatchObject({ code, json: { result, fixes: [{ ...fixes[0], file: "1.bmp" }], ok: false } });
});

test("on a URL it sends the token, outlasts a failing server, and stops at a refusal", async () => {
  const { folder, api, sign } = await leadOf();
  await sign({ result: "rejected" });
  let failures = 1;
  // Stands where a proxy with sign-in would, in front of the real API.
  const proxy = createServer(async (request, response) => {
    if (request.headers.authorization !== "Bearer secret") return response.writeHead(401).end();
    if (failures-- > 0) return response.writeHead(502).end();
    const answer = await api.raw("GET", request.url);
    response.writeHead(answer.status).end(await answer.text());
  }).listen(0, "127.0.0.1");
  onTestFinished(() => proxy.close());
  await once(proxy, "listening");
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const wait = (route, ...args) => tiebreak(folder.root, "wait", origin + route, ...args);

  const waited = await wait(`/batches/${api.id}/signoff`, "--token", "secret");
  expect(waited).toMatchObject({ code: 4, stderr: expect.stringContaining("502"), json: { result: "rejected" } });
  expect(await wait(`/api/v1/batches/${api.id}`)).toMatchObject({
    code: 1,
    json: { error: expect.stringContaining("--token") },
  });
  expect((await wait("/")).json.error).toContain("is not a batch's address");
});
