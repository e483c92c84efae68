import { existsSync, readdirSync, rmSync, utimesSync } from "node:fs";
import path from "node:path";
import manifest from "../package.json" with { type: "json" };
import { apiClient } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { writeFiles } from "../lib/testing/cli.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

test("a lead sees the version, the database and the disk, and clears what can go", async ({ page, scratch, serve }) => {
  const served = path.join(scratch, "served");
  writeBatch(path.join(served, "foxes"), [[0, 1, "split"]]);
  writeFiles(served, { ".tiebreak-upload-old/upload.zip": Buffer.alloc(3 * 1024 * 1024) });
  utimesSync(path.join(served, ".tiebreak-upload-old"), 0, 0);
  const server = await serve([served]);
  const api = apiClient(server.url);
  const task = await api.take((await api.get("/batches")).batches[0].id);
  const renditions = path.join(server.data, "renditions");
  for (const name of readdirSync(renditions, { recursive: true })) utimesSync(path.join(renditions, name), 0, 0);

  await page.goto(`${server.url}/settings`);
  await page.getByRole("link", { name: "System" }).click();
  await expect(page.getByText(`Tiebreak ${manifest.version}, on Node`)).toBeVisible();
  await expect(page.getByText(path.join(server.data, "tiebreak.db"))).toBeVisible();
  const row = (name: string) => page.getByRole("listitem").filter({ hasText: name });
  await expect(row("Unfinished uploads")).toContainText("3.0 MiB");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Clear unfinished uploads" }).click();
  await expect(page.getByText("Cleared 3.0 MiB.")).toBeVisible();
  expect(readdirSync(served)).toEqual(["foxes"]);
  await page.getByRole("button", { name: "Clear prepared images" }).click();
  await expect(row("Prepared images").getByText("0 bytes", { exact: true })).toBeVisible();
  expect(existsSync(path.join(served, "foxes", "0.bmp"))).toBe(true);
  expect((await api.raw("GET", task.images[0].url)).status).toBe(200);

  rmSync(served, { recursive: true });
  await page.reload();
  await expect(page.getByText("The server cannot reach these folders")).toBeVisible();
  await expectAccessible(page);
});
