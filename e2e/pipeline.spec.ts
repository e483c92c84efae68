import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { apiClient, useLink } from "../lib/testing/api-client.ts";
import { readText, tiebreak } from "../lib/testing/cli.ts";
import { startReceiver } from "../lib/testing/receiver.ts";
import { builtCli } from "../lib/testing/serve.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { Room } from "./support/room.ts";

const GUIDE = /```js\n([^]*?)```/.exec(readText(import.meta.dirname, "../docs/reference/pipelines.md"))![1];
const REQUEST = "The scarf should be red, as on the sheet.";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Runs the guide's script in a folder of its own, with the two programs that it calls on the path. */
function startPipeline(machine: string, server: string, token: string) {
  const bin = path.join(machine, "bin");
  mkdirSync(bin, { recursive: true });
  const programs = {
    tiebreak: builtCli,
    "make-and-judge": path.join(import.meta.dirname, "support/make-and-judge.mjs"),
  };
  for (const [name, file] of Object.entries(programs)) {
    writeFileSync(path.join(bin, name), `#!/bin/sh\nexec "${process.execPath}" "${file}" "$@"\n`, { mode: 0o755 });
  }
  writeFileSync(path.join(machine, "pipeline.mjs"), GUIDE);
  const env = { ...process.env, PATH: bin + path.delimiter + process.env.PATH, TIEBREAK_TOKEN: token };
  const child = spawn(process.execPath, ["pipeline.mjs", "fox", server, "acme/fox"], {
    cwd: machine,
    env,
    detached: true,
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { ended, stop: () => child.exitCode === null && process.kill(-child.pid!) };
}

/** Answers as someone who prefers the images in this order. */
function settle(room: Room, best: number[]) {
  return room.answerAll(async () => {
    const [left, right] = (await room.widths()).map((width) => best.indexOf(width - 300));
    return [left < right ? "ArrowLeft" : "ArrowRight"];
  });
}

test("the guide's script takes a batch through two rounds on another machine", async ({ page, scratch, serve }) => {
  test.setTimeout(240_000);
  expect(GUIDE.split("\n").length).toBeLessThan(30);
  const [served, machine] = [path.join(scratch, "served"), path.join(scratch, "machine")];
  mkdirSync(served);
  const server = await serve([served], { args: ["--team", "--allow-private-webhooks"] });
  const { cookie } = await useLink(apiClient(server.url), /\S+\/join\/\S+/.exec(server.output)![0], "Lee");
  const [name, value] = cookie.split("=");
  await page.context().addCookies([{ name, value, url: server.url }]);
  const receiver = await startReceiver();
  let pipeline;
  try {
    await page.goto(`${server.url}/settings/webhooks`);
    await button(page, "Add a webhook").click();
    await page.getByLabel("Address").fill(receiver.url);
    await page.getByLabel("Ready to sign off").uncheck();
    await expectAccessible(page);
    await button(page, "Add").click();
    const secret = await page.getByLabel("Secret", { exact: true }).inputValue();
    await button(page, "Done").click();
    await page.goto(`${server.url}/account`);
    await page.getByLabel("Token name").fill("Render farm");
    await page.getByLabel("Pipeline’s folder").fill("acme");
    await button(page, "Make token").click();
    pipeline = startPipeline(machine, server.url, await page.getByLabel("Token", { exact: true }).inputValue());

    await expect.poll(receiver.types, { timeout: 60_000 }).toEqual(["batch.needs_review"]);
    const { data } = new Webhook(secret).verify(receiver.messages[0].raw, receiver.messages[0].headers) as {
      data: { link: string };
    };
    await expect(page).toHaveTitle(/^\(1\) /);
    await page.goto(data.link);
    await page.getByRole("link", { name: "Settle the winner" }).click();
    const room = new Room(page);
    await room.ready();
    await expect(page.getByRole("banner")).toContainText("A fox in a scarf, as on the sheet. <b>Plain</b> ground.");
    await expect(button(page, "Enlarge the reference sheet")).toBeVisible();
    await expectAccessible(page);
    await settle(room, [2, 1, 3]);

    await page.goto(`${data.link}/signoff`);
    await button(page, "Send back…").click();
    await page.getByLabel("What should change?").fill(REQUEST);
    await button(page, "Mark a region").click();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Escape");
    const preview = page.locator("pre");
    await expect(preview).toContainText("35–65% across, 37–67% down");
    const shown = JSON.parse((await preview.textContent())!);
    await expectAccessible(page);
    await button(page, "Send back").click();

    await expect
      .poll(receiver.types, { timeout: 60_000 })
      .toEqual(["batch.needs_review", "batch.sent_back", "batch.needs_review"]);
    expect(receiver.messages[1].data).toMatchObject(shown);
    expect(JSON.parse(readText(machine, "fox.request.json"))).toMatchObject({
      text: REQUEST,
      regions: [{ file: "fox_2.png" }],
    });
    await page.getByRole("link", { name: "Settle the winner" }).click();
    await expect(page.getByRole("banner")).toContainText(`What should change: ${REQUEST}`);
    await settle(room, [4, 5, 2, 1, 3]);
    await page.goto(`${data.link}/signoff`);
    await expect(page.getByRole("figure")).toContainText(["fox_2.pngthe winner of round 1", "fox_4.png"]);
    await expect(page.getByText(REQUEST).first()).toBeVisible();
    await expectAccessible(page);
    await button(page, "Sign off").click();

    const [stdout, stderr, [code]] = await pipeline.ended;
    expect({ stdout, code }).toEqual({ stdout: "accepted fox_4.png\n", code: 0 });
    expect(stderr).not.toMatch(/^warning: /m);
    expect((await tiebreak(machine, "verify", "fox")).json).toMatchObject({
      holds: true,
      signoff: { round: 2, by: "Lee" },
    });

    await page.goto(`${server.url}/settings/webhooks`);
    await button(page, "Send a test").click();
    const messages = page.getByRole("list", { name: "Messages" }).getByRole("listitem");
    await expect(messages).toContainText([
      /^Test.*Arrived/,
      /^Accepted: acme\/fox.*Arrived/,
      /^Needs review/,
      /^Sent back/,
      /^Needs review/,
    ]);
    await expectAccessible(page);
  } finally {
    pipeline?.stop();
    receiver.close();
  }
});
