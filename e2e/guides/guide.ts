import { readFileSync } from "node:fs";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Code, Image } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import sharp from "sharp";
import { checkout, OUTSIDE_NPM } from "../../lib/testing/installed.ts";
import { printedLinks } from "../../lib/testing/serve.ts";
import { test as base, expect, expectAccessible } from "../support/fixtures.ts";
import { freePorts } from "../support/nginx.ts";
import { Terminal, type Typed } from "./terminal.ts";

export { expect };

const GUIDES = path.join(checkout, "docs/guides");
const USUAL_PORT = 4180;
const RETAKES = Boolean(process.env.RETAKE_PICTURES);

/** A page of docs/guides, followed from top to bottom. Each call takes the next block or picture, so none is missed. */
export class Guide {
  readonly url: string;
  readonly terminal: Terminal;
  /** The words in the guide that a reader replaces with their own. */
  readonly own: Record<string, string>;
  readonly ahead: (Code | Image)[];
  private readonly text: string;

  constructor(
    name: string,
    readonly page: Page,
    readonly home: string,
    port: number,
  ) {
    this.text = readFileSync(path.join(GUIDES, `${name}.md`), "utf8");
    this.ahead = fromMarkdown(this.text)
      .children.flatMap((node) => (node.type === "paragraph" ? node.children : [node]))
      .filter((node) => node.type === "image" || node.type === "code");
    this.url = `http://127.0.0.1:${port}`;
    this.own = { [`http://127.0.0.1:${USUAL_PORT}`]: this.url };
    // A developer's own settings must not send a test to their data.
    const inherited = Object.entries(process.env).filter(([key]) => !/^(TIEBREAK_|XDG_|DATABASE_URL$)/.test(key));
    this.terminal = new Terminal(checkout, {
      ...Object.fromEntries(inherited),
      ...OUTSIDE_NPM,
      HOME: home,
      PATH: path.join(home, "npm/bin") + path.delimiter + process.env.PATH,
      TIEBREAK_PORT: `${port}`,
      npm_config_prefix: path.join(home, "npm"),
      npm_config_global_prefix: undefined,
      npm_config_offline: "true",
    });
  }

  /** The text of the next block, which must be in this language. */
  block(lang: string): string {
    const next = this.ahead.shift();
    expect(next, "the next part of the guide").toMatchObject({ type: "code", lang });
    return (next as Code).value;
  }

  /** Types the next commands, which must have these words, and leaves them running. */
  start(words: string): Typed {
    const script = this.block("sh");
    expect(script).toContain(words);
    return this.terminal.type(Object.entries(this.own).reduce((text, [from, to]) => text.replaceAll(from, to), script));
  }

  /** Runs the next commands to their end. If the guide shows a result, they must print that. */
  async run(words: string, code = 0): Promise<string> {
    const typed = this.start(words);
    expect(await typed.ended, typed.stdout + typed.stderr).toBe(code);
    if ((this.ahead[0] as Code)?.lang === "json")
      expect(JSON.parse(typed.stdout)).toMatchObject(JSON.parse(this.block("json")));
    return typed.stdout;
  }

  /** Starts the next command, which is a server. Its `stop` is the reader's Ctrl-C. */
  async serve(words: string) {
    const server = this.start(words);
    await expect.poll(() => server.stdout + server.stderr, { timeout: 60_000 }).toContain(`at ${this.url}`);
    const stop = async () => {
      // An open page would log the lost connection as an error.
      await this.page.goto("about:blank");
      await server.interrupt();
    };
    return { link: printedLinks(server.stdout)[0], stop };
  }

  /** A name on the screen, which the guide must give in bold. */
  named(name: string): string {
    expect(this.text.replace(/\s+/g, " ")).toContain(`**${name}**`);
    return name;
  }

  /** Presses the button or link that the guide names. A row's own adds its batch to the name, after a colon. */
  async press(label: string, within: Page | Locator = this.page) {
    const name = new RegExp(`^${this.named(label)}(:|$)`);
    await within.getByRole("button", { name }).or(within.getByRole("link", { name })).first().click();
  }

  /** The screen is now what the next picture shows. */
  async picture(name: string) {
    const file = `images/${name}.webp`;
    expect(this.ahead.shift(), "the next part of the guide").toMatchObject({ type: "image", url: file });
    await expectAccessible(this.page);
    if (!RETAKES) return;
    await this.page.mouse.move(0, 0);
    // Thumbnails fade in once they have come.
    await this.page.waitForTimeout(1500);
    await sharp(await this.page.screenshot())
      .webp({ quality: 80, smartSubsample: true })
      .toFile(path.join(GUIDES, file));
  }
}

/** `guide` is the page that has the name of the test's file. */
export const test = base.extend<{ guide: Guide }>({
  viewport: { width: 1280, height: 800 },
  guide: async ({ page, scratch }, use, testInfo) => {
    testInfo.slow();
    testInfo.skip(process.platform !== "linux", "the guides' paths and shell are those of Linux");
    const [port] = RETAKES ? [USUAL_PORT] : await freePorts(1);
    const guide = new Guide(path.basename(testInfo.file, ".spec.ts"), page, scratch, port);
    await use(guide);
    await page.goto("about:blank");
    await guide.terminal.close();
    if (testInfo.status === "passed") expect(guide.ahead, "what the test has not followed").toEqual([]);
  },
});
