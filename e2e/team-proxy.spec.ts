import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { apiClient, PASSWORD, useLink } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { printedLinks } from "../lib/testing/serve.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ ignoreHTTPSErrors: true });

function certificateIn(folder: string) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(folder, name));
  const options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", key, "-out", cert];
  execFileSync("openssl", ["req", ...options], { stdio: "ignore" });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

test("a team works through a proxy that ends TLS and names another host", async ({ page, scratch, serve }) => {
  const folder = writeBatch(path.join(scratch, "batch"), [[0, 1, "split"]]);
  const proxy = createServer(certificateIn(scratch), (incoming, outgoing) => {
    const headers = { ...incoming.headers, host: `127.0.0.1:${server.port}`, "x-forwarded-proto": "https" };
    const forwarded = request(server.url + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const origin = `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const server = await serve([scratch], { args: ["--team", "--public-url", `${origin}/`] });
  try {
    await page.goto(printedLinks(server.output)[0]!);
    await page.getByLabel("Name").fill("lead");
    await page.getByLabel("Email address").fill("lead@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`${origin}/team`);
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
    await page.goto(`${origin}/review`);
    await page.locator("[aria-label=Answer] [aria-disabled=false]").first().waitFor();
    await page.keyboard.press("e");
    await expect.poll(() => folder.rows("matches.jsonl").at(-1).judge).toBe("human:lead");
    const foreign = await fetch(`${server.url}/api/v1/session`, {
      method: "POST",
      headers: { origin: "https://example.com" },
    });
    expect(foreign.status).toBe(403);
    await page.goto("about:blank");
  } finally {
    proxy.close().closeAllConnections();
  }
});

test("a later start prints no link unless a password is to be reset, and there is no sign-up", async ({
  scratch,
  serve,
}) => {
  const first = await serve([scratch], { args: ["--team"] });
  await useLink(apiClient(first.url), printedLinks(first.output)[0], "lead");
  expect((await fetch(`${first.url}/api/auth/sign-up/email`, { method: "POST" })).status).toBe(404);
  await first.restart();
  expect(printedLinks(first.output)).toHaveLength(1);
  await first.stop();
  const second = await serve([scratch], { data: first.data, args: ["--team", "--reset-password", "Lead@example.com"] });
  expect((await useLink(apiClient(second.url), printedLinks(second.output)[0], "ignored")).user.name).toBe("lead");
  await expect(serve([scratch], { args: ["--public-url", "https://example.com"] })).rejects.toThrow("needs --team");
  await expect(serve([scratch], { args: ["--team", "--public-url", "https://example.com/a"] })).rejects.toThrow(
    "no path",
  );
});
