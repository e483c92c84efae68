import { once } from "node:events";
import { existsSync, mkdirSync, rmdirSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apiClient, voteFor } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak, writeFiles } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";
import { startServer } from "../testing/serve.ts";
import { dataDirectory } from "./serve-folders.ts";

// On Windows, a signal from another process cannot be caught.
const signalTest = test.skipIf(process.platform === "win32");

async function serving(folder, options) {
  const server = await startServer([folder], options);
  onTestFinished(() => server.dispose());
  return server;
}

test("a taken port gets one line", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address();
  const result = await tiebreak(scratch(), "serve", ".", "--port", String(port), "--data", "data");
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: `port ${port} is taken; choose another with --port\n` });
});

test.each([
  ["a.png", "data", /^a\.png is a file; name the folder that holds the batch\n$/],
  [".", "a.png", /^cannot write to the data directory .*a\.png: it is a file; choose another with --data\n$/],
])("`serve %s --data %s` gets one line", async (dir, data, line) => {
  const folder = scratch();
  writeFiles(folder, { "a.png": "" });
  const result = await tiebreak(folder, "serve", dir, "--port", "0", "--data", data);
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(line) });
  expect(existsSync(path.join(folder, "data"))).toBe(false);
});

test.runIf(process.platform === "linux")("the data directory is under XDG_DATA_HOME", () => {
  const { XDG_DATA_HOME: before = "" } = process.env;
  onTestFinished(() => void (process.env.XDG_DATA_HOME = before));
  const home = (process.env.XDG_DATA_HOME = scratch());
  expect(dataDirectory(undefined)).toBe(path.join(home, "tiebreak"));
});

test("a folder with no batch says so, and is served all the same", async () => {
  const server = await serving(scratch());
  await expect.poll(() => server.output).toContain("no batch is there yet");
  expect(await apiClient(server.url).get("/batches")).toMatchObject({ batches: [] });
});

/** A server in the middle of a vote, which waits for the folder's lock until `release` is called. */
async function midVote() {
  const batch = writeBatch(scratch(), [[0, 1, "split"]]);
  const server = await serving(batch.root);
  const api = apiClient(server.url);
  const task = await api.take((await api.get("/batches")).batches[0].id);
  const lock = batch.file(".tiebreak.lock");
  mkdirSync(lock);
  // Renewed, so that it never looks abandoned.
  const renewing = setInterval(() => utimesSync(lock, new Date(), new Date()), 200);
  onTestFinished(() => clearInterval(renewing));
  const vote = api.vote(task, voteFor(task)).catch((error) => error);
  await expect.poll(async () => (await api.get("/answers")).answers).toHaveLength(1);
  return { batch, server, vote, release: () => (clearInterval(renewing), rmdirSync(lock)) };
}

signalTest.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s finishes the vote under way, and verdict.json", async (signal) => {
  const { batch, server, vote, release } = await midVote();
  const stopped = server.stop(signal);
  await expect.poll(() => server.output).toContain("Finishing pending writes");
  release();
  expect(await vote).toMatchObject({ ok: true });
  expect(await stopped).toBe(0);
  expect(batch.rows("matches.jsonl").at(-1)).toMatchObject({ winner: "a", review: { action: "rule" } });
  expect(batch.verdict().ranking[0]).toMatchObject({ file: "0.bmp", wins: 1 });
});

signalTest("a second Ctrl-C ends at once, and the next start writes the vote", async () => {
  const { batch, server, release } = await midVote();
  process.kill(server.pid, "SIGINT");
  await expect.poll(() => server.output).toContain("Ctrl-C ends at once");
  expect(await server.stop("SIGINT")).toBe(130);
  expect(batch.rows("matches.jsonl")).toHaveLength(2);
  release();
  await server.start();
  expect(batch.rows("matches.jsonl").at(-1)).toMatchObject({ winner: "a", review: { action: "rule" } });
});
