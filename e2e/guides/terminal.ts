import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import path from "node:path";

/** A command line that was typed, and may still be running. */
export interface Typed {
  stdout: string;
  stderr: string;
  ended: Promise<number | null>;
  /** Sends Ctrl-C, or another signal, to all that the line started. */
  interrupt: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** A reader's shell. The working directory and the variables last from one block of commands to the next. */
export class Terminal {
  private readonly typed: Typed[] = [];

  constructor(
    private cwd: string,
    public env: NodeJS.ProcessEnv,
  ) {}

  type(script: string): Typed {
    const state = path.join(mkdtempSync(path.join(this.env.HOME!, ".shell-")), "env");
    const child = spawn("bash", ["-eac", `${script}\nenv -0 > "${state}"`], {
      cwd: this.cwd,
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let isRunning = true;
    let isInterrupted = false;
    const typed: Typed = {
      stdout: "",
      stderr: "",
      ended: once(child, "close").then(([code]) => {
        isRunning = false;
        if (code === 0 && !isInterrupted) this.takeOver(readFileSync(state, "utf8"));
        return code;
      }),
      interrupt(signal = "SIGINT") {
        isInterrupted = true;
        if (isRunning) process.kill(-child.pid!, signal);
        return typed.ended;
      },
    };
    for (const stream of ["stdout", "stderr"] as const)
      child[stream].setEncoding("utf8").on("data", (text) => (typed[stream] += text));
    this.typed.push(typed);
    return typed;
  }

  async close() {
    await Promise.all(this.typed.map(({ interrupt }) => interrupt("SIGKILL")));
  }

  private takeOver(variables: string) {
    this.env = Object.fromEntries(variables.split("\0").flatMap((entry) => (entry ? [entry.split(/=(.*)/s)] : [])));
    this.cwd = this.env.PWD!;
  }
}
