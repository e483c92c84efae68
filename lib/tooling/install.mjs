import { existsSync } from "node:fs";
import path from "node:path";
import { fail, readJson, root, run } from "./run.mjs";

/** Makes a clone ready to build. Everything that this file imports must load on an old Node, to say that it is old. */
export function install() {
  requireRecentNode();
  if (isInstalled()) return;
  console.error("Installing packages…");
  // Install scripts would only download Prisma's native engine, which is not used.
  const args = ["install", "--include=dev", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
  // Under `npm install --global` or `npm pack --dry-run`, those options would be inherited.
  args.push("--no-global", "--no-dry-run");
  if (!runNpm([...args, "--prefer-offline", "--loglevel=error"])) fail("The packages could not be installed.");
}

function requireRecentNode() {
  const oldest = readJson("package.json").engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    fail(`Tiebreak needs Node ${oldest} or later, and this is Node ${process.versions.node}.`);
  }
}

/** @returns {boolean} Whether npm's record of a finished install holds every locked package, at its version. */
function isInstalled() {
  const record = path.join(root, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, locked]) =>
      folder === "" ||
      locked.optional ||
      locked.devOptional ||
      (installed[folder]?.version === locked.version && existsSync(path.join(root, folder))),
  );
}

/**
 * @param {string[]} args
 * @returns {boolean}
 */
function runNpm(args) {
  const caller = process.env.npm_execpath;
  if (caller?.endsWith("npm-cli.js")) return run(process.execPath, [caller, ...args]);
  return run(`npm ${args.join(" ")}`, [], { shell: true });
}
