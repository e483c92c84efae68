import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../db/package-root.ts";
import type { Handler } from "./http-server.ts";

/** The configuration as the build resolved it. Given that, Next loads no compiler for next.config.ts, and no `.env`. */
function builtConfig(): string {
  const manifest = readFileSync(path.join(packageRoot, ".next", "required-server-files.json"), "utf8");
  return JSON.stringify((JSON.parse(manifest) as { config: unknown }).config);
}

/** Starts Next on the built pages. */
export async function startPages(hostname: string, port: number): Promise<Handler> {
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // As Next's own standalone server passes it: a custom server's `conf` option is not read.
    __NEXT_PRIVATE_STANDALONE_CONFIG: builtConfig(),
  });
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: packageRoot, hostname, port, quiet: true });
  // Next announces its configuration on standard output, even when quiet. Its warnings and errors still show.
  const { log } = console;
  console.log = () => undefined;
  await app.prepare().finally(() => (console.log = log));
  const handle = app.getRequestHandler();
  return (request, response) => handle(request, response);
}
