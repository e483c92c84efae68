import { readFileSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import type { Duplex } from "node:stream";
import { packageRoot } from "../db/package-root.ts";
import type { Handler } from "./http-server.ts";

/** The configuration as the build resolved it. Given that, Next loads no compiler for next.config.ts, and no `.env`. */
function builtConfig(): string {
  const manifest = readFileSync(path.join(packageRoot, ".next", "required-server-files.json"), "utf8");
  return JSON.stringify((JSON.parse(manifest) as { config: unknown }).config);
}

export interface Pages {
  handle: Handler;
  close(): Promise<void>;
}

/** Starts Next on the built pages. In development it compiles them as they are asked for, into `.next/dev`. */
export async function startPages(server: Server, hostname: string, isDevelopment: boolean): Promise<Pages> {
  const { port } = server.address() as AddressInfo;
  Object.assign(
    process.env,
    { NODE_ENV: isDevelopment ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" },
    // As Next's own standalone server passes it: a custom server's `conf` option is not read.
    !isDevelopment && { __NEXT_PRIVATE_STANDALONE_CONFIG: builtConfig() },
  );
  const { default: next } = await import("next");
  const app = next({ dev: isDevelopment, dir: packageRoot, hostname, port, quiet: !isDevelopment });
  // Next announces its configuration on standard output, even when quiet. Its warnings and errors still show.
  const { log } = console;
  console.log = () => undefined;
  await app.prepare().finally(() => (console.log = log));
  const handle = app.getRequestHandler();
  if (!isDevelopment) return { handle, close: async () => undefined };

  // Next answers the sockets of hot reload, and checks their origin. It never ends them, and the server would wait.
  const sockets: Duplex[] = [];
  server.on("upgrade", (_request, socket) => sockets.push(socket));
  return { handle, close: () => app.close().finally(() => sockets.forEach((socket) => socket.destroy())) };
}
