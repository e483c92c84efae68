import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { builtCli } from "./serve.ts";

/** Runs the built command line in a folder. `json` is its standard output, parsed. */
export async function tiebreak(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [builtCli, ...args], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return {
    code: code as number | null,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** Writes files under a folder, by their paths within it. */
export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

export function readText(...parts: string[]) {
  return readFileSync(path.join(...parts), "utf8");
}

export function jsonLines(rows: object[]) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function readJsonLines(...parts: string[]) {
  return readText(...parts)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Everything under a folder, with forward slashes. */
export function listTree(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .sort();
}
