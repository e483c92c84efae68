import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Readable } from "node:stream";
import { jsonIn } from "../../folder/disk/line-reader.ts";
import { lookSchema, type Look } from "../answers.ts";
import { judgeError, timedOut, Unanswered, type Judge } from "../judge.ts";
import { safeExcerpt, withoutSecrets } from "./secrets.ts";

const KEPT_OUTPUT = 1_000_000;
/** What shells exit with when they cannot run a program: POSIX's two codes, and that of cmd.exe. */
const NOT_STARTED = [126, 127, 9009];
const HAS_GROUPS = process.platform !== "win32";

async function endOf(stream: Readable): Promise<string> {
  let text = "";
  for await (const chunk of stream.setEncoding("utf8")) text = (text + String(chunk)).slice(-KEPT_OUTPUT);
  return text.trim();
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}

/** Ending only the shell would leave the program running. */
function end(child: ChildProcess): void {
  try {
    if (HAS_GROUPS) process.kill(-child.pid!, "SIGKILL");
    else spawn("taskkill", ["/pid", `${child.pid}`, "/t", "/f"]);
  } catch {
    // It has just ended by itself.
  }
}

async function run(command: string, input: object, seconds: number, stop: AbortSignal): Promise<string> {
  stop.throwIfAborted();
  const child = spawn(command, { shell: true, detached: HAS_GROUPS });
  let isLate = false;
  const halt = (): void => end(child);
  const timer = setTimeout(() => {
    isLate = true;
    halt();
  }, seconds * 1000);
  stop.addEventListener("abort", halt);
  // A program need not read its input.
  child.stdin.on("error", () => undefined).end(`${JSON.stringify(input)}\n`);
  try {
    const [output, errors] = await Promise.all([endOf(child.stdout), endOf(child.stderr), once(child, "close")]);
    if (child.exitCode === 0) return output;
    stop.throwIfAborted();
    if (isLate) throw timedOut(seconds);
    const said = errors && `: ${safeExcerpt(lastLine(errors))}`;
    if (NOT_STARTED.includes(child.exitCode ?? 0))
      throw judgeError("command", `the command could not be started${said}`);
    throw new Unanswered(`the command ended with ${child.signalCode ?? `code ${child.exitCode}`}${said}`);
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", halt);
  }
}

/** Libraries print as they load, so the answer may be only the last line. */
function lookIn(output: string): Look {
  const { data } = lookSchema.safeParse(jsonIn(output) ?? jsonIn(lastLine(output)));
  if (data) return data;
  throw new Unanswered(
    `the command printed no JSON with a pick of "1", "2" or "tie": ${safeExcerpt(output) || "nothing"}`,
  );
}

/** The script's name, since the whole command may hold a secret. */
function nameOf(command: string): string {
  const words = (command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ""));
  const plain = words.filter((word) => !word.includes("="));
  return path.basename(plain.slice(1).find((word) => path.extname(word) && existsSync(word)) ?? plain[0] ?? "command");
}

/** Starts a program for each look. It gets copies, so it can neither read a name nor change an original. */
export function commandJudge(command: string, timeout: number): Judge {
  return {
    name: nameOf(command),
    assertReady: () => undefined,
    async look({ brief, references }, images, { signal }) {
      const folder = await mkdtemp(path.join(tmpdir(), "tiebreak-look-"));
      const copy = async (file: string, name: string): Promise<string> => {
        const target = path.join(folder, name + path.extname(file).toLowerCase());
        await copyFile(file, target, constants.COPYFILE_FICLONE);
        return target;
      };
      try {
        const input = {
          brief,
          images: await Promise.all(images.map((file, at) => copy(file, `${at + 1}`))),
          references: await Promise.all(references.map((reference, at) => copy(reference.path, `reference-${at + 1}`))),
        };
        return lookIn(withoutSecrets(await run(command, input, timeout, signal)));
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  };
}
