import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test as base, expect } from "@playwright/test";
import { type ServeOptions, startServer, type TestServer } from "../../lib/testing/serve.ts";
import { BrowserErrors } from "./browser-errors.ts";

export { expect };
export { expectAccessible } from "./accessibility.ts";

interface Fixtures {
  /** An empty folder that goes when the test ends. */
  scratch: string;
  /** Starts the built server on these folders, for the length of the test. */
  serve: (dirs?: string[], options?: ServeOptions) => Promise<TestServer>;
  /** A server with a fresh demo, and the folders of the demo's batches. */
  demo: { server: TestServer; url: string; folders: string[] };
  /** Any error in the browser fails the test, unless the test allows it here. */
  browserErrors: BrowserErrors;
}

export const test = base.extend<Fixtures>({
  scratch: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "tiebreak-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  // Naming `scratch` ends the servers before their folders go.
  serve: async ({ scratch: _scratch }, use, testInfo) => {
    const servers: TestServer[] = [];
    await use(async (dirs, options) => {
      const server = await startServer(dirs, options);
      servers.push(server);
      return server;
    });
    for (const server of servers) {
      await server.dispose();
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server", { body: server.output });
    }
  },

  demo: async ({ serve }, use) => {
    const server = await serve();
    const demo = path.join(server.data, "demo");
    const batches = readdirSync(demo, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    await use({ server, url: server.url, folders: batches.map((entry) => path.join(demo, entry.name)).sort() });
  },

  // Naming `serve` counts the errors before the servers end, which an open page would log as one more.
  browserErrors: [
    async ({ context, serve: _serve }, use) => {
      const errors = new BrowserErrors();
      errors.watch(context);
      await use(errors);
      expect(errors.unexpected(), "errors in the browser").toEqual([]);
    },
    { auto: true },
  ],
});
