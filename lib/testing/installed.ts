import { exec } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

export const checkout = path.resolve(import.meta.dirname, "../..");

/** Unset, npm's variables from a surrounding `npm test`, which would point a command at the checkout. */
export const OUTSIDE_NPM = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(npm_(config_(local_)?prefix|lifecycle_\w+|package_\w+|command)|INIT_CWD)$/.test(name))
    .map((name) => [name, undefined]),
);

export interface Installed {
  /** The folder in which `npm install` ran. */
  project: string;
  packageDir: string;
  cli: string;
}

/** Runs a command line as a user would type it, and gives its standard output. */
export async function typed(cwd: string, line: string): Promise<string> {
  return (await promisify(exec)(line, { cwd, env: { ...process.env, ...OUTSIDE_NPM, FORCE_COLOR: "0" } })).stdout;
}

/** Packs the checkout, and installs the tarball into a new project under an empty folder. Any user can read it. */
export async function installPackage(folder: string): Promise<Installed> {
  chmodSync(folder, 0o755);
  await typed(checkout, `npm pack --loglevel=error --pack-destination "${folder}"`);
  const [tarball] = readdirSync(folder);
  const project = path.join(folder, "my project é");
  mkdirSync(project);
  writeFileSync(path.join(project, "package.json"), '{ "private": true, "type": "module" }\n');
  await typed(project, `npm install --prefer-offline --no-audit --no-fund ../${tarball}`);
  const packageDir = path.join(project, "node_modules", "tiebreak-review");
  return { project, packageDir, cli: path.join(packageDir, "dist", "cli.js") };
}
