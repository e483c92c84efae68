// `npm run dev [-- DIR…]`: `tiebreak serve` with Next's development server, which reloads pages and components by
// itself. The rest is built with the server, so a change there builds and starts it again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, watch } from "node:fs";
import path from "node:path";
import { install } from "./install.mjs";
import { root, run } from "./run.mjs";
import { sourceFiles } from "./stamp.mjs";

const NOT_IN_SERVER = /^lib\/(api\/client|db\/generated|testing|tooling)(\/|$)|\.test\.ts$/;
/** An editor saves in several steps, and git changes many files at once. */
const QUIET_MS = 150;
/** Apart from the usual one, which a half-written migration must not reach. A later `--data` overrides it. */
const DATA = path.join(root, "dist", "dev-data");

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;
/** @type {import("node:fs").FSWatcher[]} */
let watchers = [];
/** @type {NodeJS.Timeout | undefined} */
let timer;
let steps = Promise.resolve();

/** Folder by folder: on Linux, Node's recursive watch loses a file that an editor saves by renaming. */
function watchSources() {
  const folders = new Set(["lib", "prisma"].flatMap(sourceFiles).map(path.posix.dirname));
  for (const watcher of watchers) watcher.close();
  watchers = [...folders].map((folder) =>
    watch(path.join(root, folder), (_event, name) => {
      const file = `${folder}/${name}`;
      if (NOT_IN_SERVER.test(file) || !/\.(ts|sql)$|\/schema\.prisma$/.test(file)) return;
      clearTimeout(timer);
      timer = setTimeout(() => (steps = steps.then(stop).then(start)), QUIET_MS);
    }),
  );
}

function start() {
  watchSources();
  if (!run(process.execPath, ["lib/tooling/build.mjs", "clients", "server"])) {
    return console.error("The server starts when that is mended.");
  }
  const command = [path.join(root, "dist", "cli.js"), "serve", "--data", DATA, ...process.argv.slice(2)];
  server = spawn(process.execPath, ["--enable-source-maps", ...command], {
    // npm runs scripts in the checkout, but a relative DIR was typed somewhere else.
    cwd: process.env.INIT_CWD,
    env: { ...process.env, TIEBREAK_DEV: "1" },
    stdio: "inherit",
  }).once("exit", () => (server = undefined));
}

async function stop() {
  if (server?.kill()) await once(server, "exit");
  // They declare the same globals as the production build's, and would fail the type check once they are out of date.
  rmSync(path.join(root, ".next", "dev", "types"), { recursive: true, force: true });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => (steps = steps.then(stop).then(() => process.exit())));
}
install();
start();
