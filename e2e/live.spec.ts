import path from "node:path";
import { apiClient, voteFor } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { expect, test } from "./support/fixtures.ts";

const SPLIT = [
  [0, 1, "split"],
  [0, 2, "a"],
  [1, 2, "a"],
];

test("the list follows a new batch and a judge at work, without a reload", async ({ page, serve, scratch }) => {
  writeBatch(path.join(scratch, "first"), SPLIT);
  const server = await serve([scratch]);
  await page.goto(server.url);
  await expect(page.getByText("a test brief")).toBeVisible();
  writeBatch(path.join(scratch, "second"), SPLIT, { verdict: { brief: "a later brief", status: "draft" } });
  await expect(page.getByText("a later brief")).toBeVisible();
  await expect(page.getByText(/judge may still be working/i)).toHaveCount(1);
});

test("an open ranking follows votes, also after its stream was dropped", async ({
  page,
  serve,
  scratch,
  browserErrors,
}) => {
  browserErrors.allow(/ERR_(CONNECTION|SOCKET|INCOMPLETE|EMPTY)/);
  writeBatch(scratch, SPLIT);
  const server = await serve([scratch]);
  const api = apiClient(server.url);
  const [{ id }] = (await api.get("/batches")).batches;
  const task = await api.take(id);
  await api.vote(task, voteFor(task, [0]));
  await page.goto(`${server.url}/batches/${id}`);
  const leader = page
    .getByRole("main")
    .getByText(/\d\.bmp/)
    .first();
  await expect(leader).toContainText("0.bmp");

  await api.vote(task, voteFor(task, [1]));
  await expect(leader).toContainText("1.bmp");

  await server.kill();
  await server.start();
  await api.vote(task, voteFor(task, [0]));
  await expect(leader).toContainText("0.bmp");
});
