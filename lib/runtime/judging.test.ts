import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { chooseJudge } from "../judge/judges/choose-judge.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { tiebreak } from "../testing/cli.ts";
import { greyFolder, levelsOf } from "../testing/judging.ts";
import { provider } from "../testing/provider-test.ts";
import { KEY } from "../testing/providers.ts";
import { scratch } from "../testing/scratch.ts";

async function serveWithJudge(script, key = KEY) {
  const [server, root] = [await provider(script), scratch()];
  const folder = await greyFolder(path.join(root, "shoot"), levelsOf(8));
  vi.stubEnv("OPENAI_API_KEY", key);
  onTestFinished(() => void vi.unstubAllEnvs());
  const api = await startApi(root, { judge: await chooseJudge({ model: server.model, baseUrl: server.url }) });
  const [{ id }] = (await api.get("/folders")).folders;
  const run = async () => (await api.get("/judging")).runs[0];
  return { server, folder, api, id, route: `/folders/${id}/judging`, run };
}

test("a plain folder is judged once however often it is asked for, with the goal that the lead chose", async () => {
  const { server, folder, api, id, route, run } = await serveWithJudge();
  const asked = { brief: "a grey square", goal: { kind: "top", k: 2 } };
  expect(await api.post(`${route}/preview`, asked)).toMatchObject({ images: 8, looks: 48, checked: 4 });
  expect(await api.get("/batches")).toMatchObject({ total: 0 });
  const started = await Promise.all([api.post(route, asked), api.post(route, asked)]);
  expect(started).toMatchObject(Array(2).fill({ batch: { id, name: "shoot" }, state: "running" }));
  await expect.poll(run).toMatchObject({ state: "finished", done: 52, expected: 52, tokens: { input: 5300 } });
  expect(server.looks()).toHaveLength(48);
  expect(await api.get(`/batches/${id}/goal`)).toMatchObject({ goal: asked.goal, settled: true });
  expect(folder.verdict()).toMatchObject({ brief: "a grey square", review: { judge_finished: true } });
  await api.call("DELETE", route);
  expect(await run()).toBeUndefined();
});

test("stopping keeps the looks, and going on repeats none", async () => {
  const { server, folder, api, route, run } = await serveWithJudge((_, number) =>
    number > 6 && number <= 10 ? new Promise(() => undefined) : undefined,
  );
  await api.post(route, {});
  await expect.poll(() => server.requests.length).toBeGreaterThan(6);
  await expect.poll(async () => (await run()).done).toBe(6);
  await api.call("DELETE", route);
  expect([(await run()).state, folder.looks().length, folder.verdict().status]).toEqual(["stopped", 6, "draft"]);
  server.requests.push(...Array(4).fill({}));
  expect((await api.post(route, {})).expected).toBe(34);
  await expect.poll(run).toMatchObject({ state: "finished" });
  expect(folder.looks()).toHaveLength(40);
});

test("a request names no command and no address, and a wrong key's cause shows without the key", async () => {
  const { server, api, route, run } = await serveWithJudge(undefined, "sk-wrong-0123456789");
  for (const key of ["command", "baseUrl", "model", "prompt"])
    expect((await api.raw("POST", route, { [key]: server.url })).status).toBe(400);
  expect((await api.raw("POST", "/folders/..%2F..%2Fetc/judging", {})).status).toBe(404);
  await api.post(route, {});
  await expect.poll(run).toMatchObject({ state: "failed", error: expect.stringContaining("refused the API key") });
  expect(JSON.stringify([await run(), await api.get("/audit")])).not.toContain("sk-wrong");
});

test("a server without a judge says so, and one whose judge lacks a key does not start", async () => {
  const folder = await greyFolder(path.join(scratch(), "shoot"), [40, 200]);
  const api = await startApi(path.dirname(folder.root));
  expect(await api.get("/judging")).toEqual({ model: null, runs: [] });
  await expectRefusal(api.post(`/folders/${(await api.get("/folders")).folders[0].id}/judging`, {}), 409, "no-judge");

  const server = await provider(undefined, "anthropic");
  vi.stubEnv("ANTHROPIC_API_KEY", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const line = ["serve", ".", "--port", "0", "--data", scratch(), "--judge", server.model, "--judge-url", server.url];
  expect(await tiebreak(folder.root, ...line)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("set ANTHROPIC_API_KEY"),
  });
});
