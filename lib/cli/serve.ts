import { mkdirSync, realpathSync, statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import envPaths from "env-paths";
import { singleUserRefusal, teamRefusal } from "../accounts/guard.ts";
import { Team } from "../accounts/team.ts";
import { createApi } from "../api/api.ts";
import { mountApi } from "../api/mount.ts";
import { TiebreakError } from "../contract/error.ts";
import { listen, stopListening, type Handler } from "../runtime/http-server.ts";
import { startPages } from "../runtime/pages.ts";
import { Runtime } from "../runtime/runtime.ts";
import { checkTeamOptions, startingLinks, type TeamOptions } from "./serve-team.ts";

const DEFAULT_PORT = 4180;

export interface ServeOptions extends TeamOptions {
  port?: number;
  host?: string;
  data?: string;
}

function servedDirectory(directory: string): string {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TiebreakError("not-found", "no-directory", `no folder ${directory}`);
  }
  return realpathSync.native(directory);
}

async function demoDirectory(dataDir: string): Promise<string> {
  const { writeDemo } = await import("../runtime/demo/write-demo.ts");
  const directory = path.join(dataDir, "demo");
  mkdirSync(directory, { recursive: true });
  await writeDemo(path.join(directory, "lighthouse"));
  return realpathSync.native(directory);
}

/** The listeners stay: without one, the file libraries' own would end the process in the middle of a write. */
function askedToEnd(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

/** Serves until the process is asked to end, then finishes pending writes. */
export async function serve(dirs: string[], options: ServeOptions): Promise<void> {
  const { port = DEFAULT_PORT, host = "127.0.0.1" } = options;
  const publicUrl = checkTeamOptions(host, options);
  const dataDir = path.resolve(options.data ?? envPaths("tiebreak", { suffix: "" }).data);
  const directories = dirs.length > 0 ? dirs.map(servedDirectory) : [await demoDirectory(dataDir)];
  const runtime = await Runtime.start({ directories, dataDir, databaseUrl: process.env.DATABASE_URL });
  try {
    const team = options.team ? await Team.start(runtime.db, publicUrl) : null;
    mountApi(createApi(runtime, team));
    const server = await listen({
      host,
      port,
      refusal: ({ method = "", headers }) =>
        team ? teamRefusal(method, headers, publicUrl) : singleUserRefusal(method, headers),
      handle: async (request, response) => (await pages)(request, response),
    });
    const bound = (server.address() as AddressInfo).port;
    const pages: Promise<Handler> = startPages(host, bound);
    try {
      await pages;
      const what = dirs.length > 0 ? directories.join(", ") : "a demo";
      const address = `http://${host.includes(":") ? `[${host}]` : host}:${bound}`;
      const links = team ? await startingLinks(runtime.db, publicUrl ?? address, options) : [];
      console.log([`Tiebreak is serving ${what} at ${address}`, ...links].join("\n"));
      await askedToEnd();
    } finally {
      runtime.events.close();
      await stopListening(server);
    }
  } finally {
    await runtime.close();
  }
}
