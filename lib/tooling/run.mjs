import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Reads a JSON file of the checkout.
 * @param {string} file
 */
export function readJson(file) {
  return JSON.parse(readFileSync(path.resolve(root, file), "utf8"));
}

/**
 * Runs a program in the checkout, on this terminal.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options] `env` is added to this process's.
 * @returns {boolean} Whether it succeeded.
 */
export function run(program, args, options = {}) {
  const env = { ...process.env, ...options.env };
  return spawnSync(program, args, { cwd: root, stdio: "inherit", ...options, env }).status === 0;
}

/**
 * Runs an installed package's command with this very Node. The shims in node_modules/.bin need a shell on Windows.
 * @param {string} name The package.
 * @param {string} command Its key under `bin`.
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function runPackage(name, command, args, options) {
  const folder = path.join(root, "node_modules", name);
  const { bin } = readJson(path.join(folder, "package.json"));
  return run(process.execPath, [path.join(folder, typeof bin === "string" ? bin : bin[command]), ...args], options);
}

/**
 * Ends this script with one line.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
