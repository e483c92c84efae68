import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { readJsonLines, readText } from "./cli.ts";
import sharp from "sharp";
import { builtCli } from "./serve.ts";

/** A plain folder of grey squares, each named after its brightness. */
export async function greyFolder(root, levels) {
  mkdirSync(root, { recursive: true });
  for (const level of levels) {
    const background = { r: level, g: level, b: level };
    await sharp({ create: { width: 24, height: 24, channels: 3, background } }).toFile(
      path.join(root, `grey-${level}.png`),
    );
  }
  const file = (name) => path.join(root, "artwright", name);
  const rows = (name) => (existsSync(file(name)) ? readJsonLines(file(name)) : []);
  return {
    root,
    file,
    rows,
    looks: () => rows("matches.jsonl"),
    verdict: () => JSON.parse(readText(file("verdict.json"))),
  };
}

/** So many levels of brightness, in no order. */
export const levelsOf = (count) => Array.from({ length: count }, (_, at) => 20 + 6 * ((at * 7) % count));

export function pixelJudge(measure, log = "") {
  return `"${process.execPath}" "${path.join(import.meta.dirname, "pixel-judge.mjs")}" ${measure} ${log && `"${log}"`}`;
}

/** Runs the built `tiebreak judge` against a local provider. The promise has the process as `child`. */
export function judgeWith(provider, dir, args = [], env = {}) {
  const line = [builtCli, "judge", dir, "--model", provider.model, "--base-url", provider.url, ...args];
  const child = spawn(process.execPath, line, {
    env: { ...process.env, ...provider.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return Object.assign(
    ended.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr, json: stdout && JSON.parse(stdout) })),
    { child },
  );
}
