import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Deal, Task } from "../../lib/api/schemas/task.ts";
import type { TestServer } from "../../lib/testing/serve.ts";

export async function inScratch(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "tiebreak-bench-")));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A GET, or with a body a POST, under /api/v1. */
export async function call<Answer>(server: TestServer, route: string, body?: object): Promise<Answer> {
  const response = await fetch(`${server.url}/api/v1${route}`, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return (await response.json()) as Answer;
}

/** The current task of a batch, with its images fetched. */
export async function takeTask(server: TestServer, batch: string): Promise<Task> {
  const { task } = await call<Deal>(server, `/batches/${batch}/tasks`, {});
  if (!task) throw new Error("No task is left");
  for (const { url } of task.images) await (await fetch(server.url + url)).arrayBuffer();
  return task;
}

export function voteOn(server: TestServer, task: Task): Promise<unknown> {
  return call(server, `/tasks/${task.id}/vote`, task.kind === "pair" ? { pick: "left" } : { order: [0, 1, 2] });
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((x, y) => x - y)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? NaN;
}

/** The median, the p95 and the slowest. */
export function spread(times: readonly number[]): string {
  return [0.5, 0.95, 1].map((share) => Math.round(percentile(times, share))).join(" / ");
}

export function residentMegabytes(server: TestServer): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)], { encoding: "utf8" })) / 1024;
}

/** The most that the server has ever held. Only Linux keeps that figure; elsewhere it is what it holds now. */
export function peakMegabytes(server: TestServer): number {
  if (process.platform !== "linux") return residentMegabytes(server);
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024;
}
