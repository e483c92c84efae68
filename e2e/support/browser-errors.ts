import type { BrowserContext } from "@playwright/test";

/** What pages logged as an error, or threw. */
export class BrowserErrors {
  private readonly seen: string[] = [];
  private readonly allowed: RegExp[] = [];

  /** The test's own context is watched already. Call this for any other that it opens. */
  watch(context: BrowserContext) {
    context.on("weberror", (thrown) => this.seen.push(thrown.error().stack ?? thrown.error().message));
    context.on("console", (message) => {
      if (message.type() === "error") this.seen.push(`${message.text()} (${message.location().url})`);
    });
  }

  /** Names errors that the test provokes. The browser logs every failed request, with its status and URL. */
  allow(...patterns: RegExp[]) {
    this.allowed.push(...patterns);
  }

  unexpected() {
    return this.seen.filter((error) => !this.allowed.some((pattern) => pattern.test(error)));
  }
}
