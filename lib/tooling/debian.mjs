import { existsSync } from "node:fs";
import { run } from "./run.mjs";

/**
 * Installs Debian's packages. It does nothing on another system, or for anyone but root.
 * @param {string[]} names
 */
export function installPackages(...names) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  console.log(`Installing Debian's ${names.join(" and ")}…`);
  const options = { env: { DEBIAN_FRONTEND: "noninteractive" } };
  run("apt-get", ["update", "-qq"], options);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...names], options);
}
