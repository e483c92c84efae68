import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { apiClient, PASSWORD, useLink } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { builtCli, printedLinks } from "../testing/serve.ts";

/** A server whose two streams are kept apart. Its log is read only if `isRead`. */
async function serving(args, isRead = true) {
  const { root } = writeBatch(scratch(), [[0, 1, "split"]]);
  const line = [builtCli, "serve", root, "--port", "0", "--data", scratch(), ...args];
  const child = spawn(process.execPath, line, { env: { ...process.env, DATABASE_URL: undefined } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const printed = { stdout: "", stderr: "" };
  for (const name of isRead ? ["stdout", "stderr"] : ["stdout"])
    child[name].on("data", (text) => (printed[name] += text));
  await once(child.stdout, "data");
  async function stop() {
    child.kill();
    await once(child, "close");
    return printed.stderr.match(/^\{.*/gm).map((logged) => JSON.parse(logged));
  }
  return { child, printed, stop, url: /http:\S+/.exec(printed.stdout)[0] };
}

test("the log has requests and failed sign-ins, and no secret", async () => {
  const { printed, stop, url } = await serving(["--team", "--log-level", "debug"]);
  const link = printedLinks(printed.stdout)[0];
  const secret = link.split("/").at(-1);
  const nobody = apiClient(url);
  for (const address of [link, `${url}/jion/${secret}`, `${url}/?next=${secret}`]) await (await fetch(address)).text();
  const { cookie } = await useLink(nobody, link, "lee");
  const lead = apiClient(url, fetch, { cookie, "x-request-id": "from-the-proxy", "x-forwarded-for": "192.0.2.7" });
  const { token } = await lead.post("/tokens", { name: "ci" });
  const refused = await nobody.raw("POST", "/session", { email: "Lee@example.com", password: "a wrong guess" });
  await nobody.raw("POST", "/session", { email: "typed@wrong.field", password: PASSWORD });
  await nobody.raw("GET", `/links/${secret}`);
  await apiClient(url, fetch, { authorization: `Bearer ${token}x` }).raw("GET", `/batches?token=${token}`);
  await nobody.raw("GET", "/batches");
  const metrics = await (await lead.raw("GET", "/metrics")).text();
  const lines = await stop();

  expect(printed.stdout).toMatch(/^Tiebreak is serving .*\nOpen this link .*\n$/);
  expect(lines.filter(({ msg }) => msg === "sign-in failed")).toMatchObject([
    { level: "warn", way: "password", account: "lee@example.com", requestId: refused.headers.get("x-request-id") },
    { way: "password", reason: "wrong-password", address: "127.0.0.1" },
    { way: "link" },
    { way: "token" },
  ]);
  expect(lines.find(({ path }) => path === "/api/v1/tokens")).toMatchObject({
    level: "info",
    time: expect.stringMatching(/^20.*Z$/),
    requestId: "from-the-proxy",
    forwardedFor: "192.0.2.7",
    user: "lee",
    method: "POST",
    status: 200,
  });
  expect(lines.find(({ path }) => path === "/join")).toMatchObject({ route: "page", status: 200 });
  expect(metrics).toContain('tiebreak_http_requests_total{method="POST",route="/api/v1/session",status="401"} 2');
  for (const hidden of [secret, token, PASSWORD, "a wrong guess", "typed@wrong.field", cookie.split("=")[1]])
    expect(printed.stderr + metrics).not.toContain(hidden);
});

test("by default, the checks that machines make are not logged", async () => {
  const { stop, url } = await serving(["--team"]);
  for (const route of ["/health", "/ready", "/me"]) await apiClient(url).get(route);
  expect((await stop()).map(({ msg, path }) => path ?? msg)).toEqual(["started", "/api/v1/me", "stopping"]);
});

test.skipIf(process.platform === "win32").each(["unread", "closed"])(
  "a log that is %s holds up neither the server nor its end",
  async (state) => {
    const { child, url } = await serving(["--log-level", "info"], false);
    if (state === "closed") child.stderr.destroy();
    const long = `/${"a-long-segment-of-a-path/".repeat(8)}`;
    for (let left = state === "closed" ? 5 : 600; left > 0; left--)
      await (await apiClient(url).raw("GET", long)).text();
    child.kill();
    expect(await once(child, "exit")).toEqual([0, null]);
  },
);
