import { packageRoot } from "../db/package-root.ts";
import type { Handler } from "./http-server.ts";

/** Starts Next on the built pages. */
export async function startPages(hostname: string, port: number): Promise<Handler> {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: packageRoot, hostname, port, quiet: true });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => handle(request, response);
}
