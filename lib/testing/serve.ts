import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const builtCli = path.resolve(import.meta.dirname, "../../dist/cli.js");

const READY = /http:\/\/127\.0\.0\.1:(\d+)\D/;
const PATIENCE_MS = 60_000;

export interface ServeOptions {
  /** The data directory. By default a new one, which `dispose` removes. */
  data?: string;
  /** More arguments for `serve`. */
  args?: string[];
  env?: Record<string, string | undefined>;
  /** The program and the arguments that stand for `tiebreak serve`. By default, the checkout's build. */
  command?: string[];
  cwd?: string;
}

/** The one-time links that a server has printed, the oldest first. */
export function printedLinks(output: string): string[] {
  return output.match(/\S+\/join\/\S+/g) ?? [];
}

/** Starts the built `tiebreak serve` on a free port; with no folder, the demo. The caller must `dispose` of it. */
export async function startServer(dirs: string[] = [], options: ServeOptions = {}): Promise<TestServer> {
  const server = new TestServer(dirs, options);
  try {
    await server.start();
  } catch (error) {
    await server.dispose();
    throw error;
  }
  return server;
}

/** A real server process. It needs no test runner, so benchmarks use it too. */
export class TestServer {
  readonly data: string;
  port = 0;
  /** All that it has printed on both streams, over every restart. */
  output = "";
  private child: ChildProcess | undefined;
  private readonly dirs: string[];
  private readonly options: ServeOptions;

  constructor(dirs: string[], options: ServeOptions) {
    this.dirs = dirs;
    this.options = options;
    this.data = options.data ?? realpathSync(mkdtempSync(path.join(tmpdir(), "tiebreak-data-")));
  }

  /** With no final slash. */
  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** After a stop or a kill, it comes back on the same port with the same data. */
  async start(): Promise<void> {
    const { args = [], env, cwd, command = [process.execPath, builtCli, "serve"] } = this.options;
    const [program, ...line] = [...command, ...this.dirs, "--port", String(this.port), "--data", this.data, ...args];
    // A developer's own DATABASE_URL must not send a test to their database.
    const child = spawn(program!, line, { cwd, env: { ...process.env, DATABASE_URL: undefined, ...env } });
    const killOnExit = (): boolean => child.kill("SIGKILL");
    process.once("exit", killOnExit);
    child.once("exit", () => process.off("exit", killOnExit));
    this.child = child;
    this.port = await this.announcedPort(child);
  }

  /** Asks it to end, and returns its exit code: null if a signal ended it. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    const { child } = this;
    if (!child) return null;
    if (child.exitCode === null && child.signalCode === null) {
      // Under npx the server outlasts the child, but holds its streams until it ends.
      const exited = once(child, "close", { signal: AbortSignal.timeout(PATIENCE_MS) });
      child.kill(signal);
      await exited;
    }
    return child.exitCode;
  }

  /** A crash: it gets no chance to finish anything. */
  async kill(): Promise<void> {
    await this.stop("SIGKILL");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    if (this.options.data === undefined) rmSync(this.data, { recursive: true, force: true, maxRetries: 5 });
  }

  private announcedPort(child: ChildProcess): Promise<number> {
    const start = this.output.length;
    return new Promise((resolve, reject) => {
      const giveUp = (reason: string): void => reject(new Error(`The server ${reason}:\n${this.output.slice(start)}`));
      setTimeout(giveUp, PATIENCE_MS, "printed no address").unref();
      child.once("error", reject);
      child.once("close", (code) => giveUp(`exited with code ${code}`));
      for (const stream of [child.stdout, child.stderr]) {
        stream?.setEncoding("utf8").on("data", (text: string) => (this.output += text));
      }
      let announced = "";
      child.stdout?.on("data", function listen(text: string) {
        const port = READY.exec((announced += text))?.[1];
        if (port === undefined) return;
        child.stdout?.off("data", listen);
        resolve(Number(port));
      });
    });
  }
}
