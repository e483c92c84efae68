import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.mjs";

/**
 * @typedef {object} Step
 * @property {() => string[] | Promise<string[]>} inputs Files and folders, relative to the checkout.
 * @property {string[]} outputs What must exist for the step to count as done.
 * @property {() => boolean | Promise<boolean>} make Says whether it succeeded.
 */

const stamps = path.join(root, "dist", "stamps");

/**
 * Runs a step, unless its last success was with the same inputs. Contents count, since git does not keep times.
 * @param {string} name
 * @param {Step} step
 * @returns {Promise<boolean>} Whether its outputs are now current.
 */
export async function makeIfStale(name, step) {
  const stamp = path.join(stamps, name);
  const digest = digestOf(await step.inputs());
  const present = [stamp, ...step.outputs].every((file) => existsSync(path.resolve(root, file)));
  if (present && readFileSync(stamp, "utf8") === digest) return true;

  console.error(`Building the ${name}…`);
  // A build that is cut short must not leave the old stamp on half-made outputs.
  rmSync(stamp, { force: true });
  if (!(await step.make())) return false;
  mkdirSync(stamps, { recursive: true });
  writeFileSync(stamp, digest);
  return true;
}

/**
 * The files at or under a path, without tests, named with forward slashes.
 * @param {string} entry
 * @returns {string[]}
 */
export function sourceFiles(entry) {
  const stats = statSync(path.join(root, entry), { throwIfNoEntry: false });
  if (!stats || /\.test\.tsx?$/.test(entry)) return [];
  if (!stats.isDirectory()) return [entry];
  return readdirSync(path.join(root, entry)).flatMap((name) => sourceFiles(`${entry}/${name}`));
}

/**
 * @param {string[]} inputs
 * @returns {string}
 */
function digestOf(inputs) {
  const hash = createHash("sha256");
  for (const file of [...new Set(inputs.flatMap(sourceFiles))].sort()) {
    const bytes = readFileSync(path.join(root, file));
    hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}
