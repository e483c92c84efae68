import { expect, expectAccessible, test } from "./fixtures.ts";

test("a killed server comes back at the same address", async ({ demo, request }) => {
  const health = `${demo.url}/api/v1/health`;
  expect(demo.folders).not.toEqual([]);
  await demo.server.kill();
  await expect(request.get(health)).rejects.toThrow("ECONNREFUSED");
  await demo.server.start();
  expect(await (await request.get(health)).json()).toMatchObject({ ok: true });
  expect(await demo.server.stop()).toBe(process.platform === "win32" ? null : 0);
});

test("logged and thrown errors are caught, and so is an inaccessible page", async ({ page, browserErrors }) => {
  await page.setContent('<button></button><script>console.error("logged"); throw new Error("thrown")</script>');
  await expect.poll(() => browserErrors.unexpected().join()).toMatch(/logged.*thrown/);
  browserErrors.allow(/logged|thrown/);
  await expect(expectAccessible(page)).rejects.toThrow("button-name");
});
