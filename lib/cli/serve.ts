import { mkdirSync, realpathSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { singleUserRefusal, teamRefusal } from "../accounts/guard.ts";
import { providerSettings } from "../accounts/provider/settings.ts";
import { Team } from "../accounts/team.ts";
import { createApi } from "../api/api.ts";
import { mountApi } from "../api/mount.ts";
import { overHttp } from "../api/over-http.ts";
import { invalidJudge, type Judge } from "../judge/judge.ts";
import type { LogLevel } from "../log/levels.ts";
import { log } from "../log/log.ts";
import { startLog } from "../log/start-log.ts";
import { listen, stopListening } from "../runtime/http-server.ts";
import { startPages, type Pages } from "../runtime/pages.ts";
import { Runtime } from "../runtime/runtime.ts";
import { askedToEnd } from "./ending.ts";
import { dataDirectory, servedDirectory } from "./serve-folders.ts";
import { reportReading, whileSearching } from "./serve-progress.ts";
import { checkMetricsToken, checkTeamOptions, startingLinks, type TeamOptions } from "./serve-team.ts";

const DEFAULT_PORT = 4180;

interface ServeOptions extends TeamOptions {
  port?: number;
  host?: string;
  data?: string;
  allowPrivateWebhooks?: boolean;
  judge?: string;
  judgeUrl?: string;
  judgePrompt?: string;
  logLevel?: LogLevel;
}

async function judgeOf({
  judge: model,
  judgeUrl: baseUrl,
  judgePrompt: prompt,
}: ServeOptions): Promise<Judge | undefined> {
  if (model === undefined) {
    if (baseUrl ?? prompt) throw invalidJudge("--judge-url and --judge-prompt need --judge");
    return undefined;
  }
  const judge = await (await import("../judge/judges/choose-judge.ts")).chooseJudge({ model, baseUrl, prompt });
  judge.assertReady();
  return judge;
}

async function demoDirectory(dataDir: string): Promise<string> {
  const { writeDemo } = await import("../runtime/demo/write-demo.ts");
  const directory = path.join(dataDir, "demo");
  mkdirSync(directory, { recursive: true });
  await writeDemo(path.join(directory, "lighthouse"));
  return realpathSync.native(directory);
}

async function serveUntilEnded(dirs: string[], options: ServeOptions): Promise<void> {
  const { port = DEFAULT_PORT, host = "127.0.0.1" } = options;
  const publicUrl = checkTeamOptions(host, options);
  const provider = providerSettings(process.env, options.team ?? false);
  // `npm run dev` sets it.
  const isDevelopment = process.env.TIEBREAK_DEV === "1";
  const judge = await judgeOf(options);
  const metricsToken = checkMetricsToken(process.env.TIEBREAK_METRICS_TOKEN);
  const named = dirs.map(servedDirectory);
  const dataDir = dataDirectory(options.data);
  const directories = named.length > 0 ? named : [await demoDirectory(dataDir)];
  const guardsWebhooks = options.team && !options.allowPrivateWebhooks;
  const runtime = await whileSearching(
    Runtime.start({ directories, dataDir, databaseUrl: process.env.DATABASE_URL, guardsWebhooks, judge, metricsToken }),
  );
  try {
    const team = options.team ? await Team.start(runtime.db, publicUrl, provider) : null;
    const api = createApi(runtime, team);
    mountApi(api);
    const server = await listen({
      host,
      port,
      refusal: ({ method = "", headers }) =>
        team ? teamRefusal(method, headers, publicUrl) : singleUserRefusal(method, headers),
      handle: overHttp(api, async (request, response) => (await pages).handle(request, response)),
      onAnswered: runtime.metrics.countRequest,
      allowsEval: isDevelopment,
    });
    const bound = (server.address() as AddressInfo).port;
    const address = `http://${host.includes(":") ? `[${host}]` : host}:${bound}`;
    // Nobody can follow a link to the address that stands for all of this machine's.
    runtime.webhooks.origin = publicUrl ?? (["0.0.0.0", "::"].includes(host) ? null : address);
    const pages: Promise<Pages> = startPages(server, host, isDevelopment);
    try {
      const { close } = await pages;
      const what = dirs.length > 0 ? directories.join(", ") : "a demo";
      const links = team ? await startingLinks(runtime.db, publicUrl ?? address, options) : [];
      const ended = askedToEnd();
      console.log([`Tiebreak is serving ${what} at ${address}`, ...links].join("\n"));
      log.info("started", { version: manifest.version, port: bound, team: team !== null });
      runtime.batches.readAhead();
      reportReading(runtime.batches).catch(console.error);
      await ended;
      log.info("stopping");
      await close();
    } finally {
      runtime.events.close();
      await stopListening(server);
    }
  } finally {
    await runtime.close();
  }
  // Next's watchers would keep the process alive.
  if (isDevelopment) process.exit();
}

/** Serves until the process is asked to end, then finishes pending writes. */
export function serve(dirs: string[], options: ServeOptions): Promise<void> {
  // On a terminal, a line for each request would push the address and the links out of sight.
  const stopLog = startLog(options.logLevel ?? (options.team && !process.stderr.isTTY ? "info" : "warn"));
  return serveUntilEnded(dirs, options).finally(stopLog);
}
