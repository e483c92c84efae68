import { existsSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./debian.mjs";

/** @returns {string | undefined} */
export function findNginx() {
  const folders = ["/usr/sbin", ...(process.env.PATH ?? "").split(path.delimiter)];
  return folders.map((folder) => path.join(folder, "nginx")).find(existsSync);
}

export function provideNginx() {
  if (!findNginx()) installPackages("nginx", "openssl");
  if (!findNginx()) console.log("SKIPPED: the test through nginx. Install nginx to run it.");
}
