import path from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LOG_LEVELS } from "../log/levels.ts";
import { printFailureLine } from "./output.ts";
import { wholeNumber } from "./whole-number.ts";

const ENVIRONMENT_HELP = `
Each option can also come from the environment, as TIEBREAK_ and its name: TIEBREAK_PUBLIC_URL for --public-url,
and TIEBREAK_TEAM=true for --team. TIEBREAK_DIRS holds the DIRs, with "${path.delimiter}" between them. The command line wins.`;

function yesOrNo(text: string): boolean {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  if (/^(false|0|no|off)$/i.test(text)) return false;
  throw new InvalidArgumentError("It must be true or false.");
}

/** The environment variable that stands for an option of `serve`. */
export function variableFor(option: Option): string {
  return `TIEBREAK_${option.name().replaceAll("-", "_").toUpperCase()}`;
}

/** Commander's own `env` would take `false` for yes, and an empty variable, as Compose passes them, for a value. */
function takeFromEnvironment(command: Command): void {
  for (const option of command.options) {
    const variable = variableFor(option);
    const text = process.env[variable]?.trim();
    if (!text || command.getOptionValueSource(option.attributeName()) === "cli") continue;
    try {
      const value = option.isBoolean() ? yesOrNo(text) : (option.parseArg?.<unknown>(text, undefined) ?? text);
      command.setOptionValueWithSource(option.attributeName(), value, "env");
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      command.error(`error: ${variable}=${text} is invalid. ${error.message}`);
    }
  }
}

function dirsOrEnvironment(dirs: string[]): string[] {
  return dirs.length > 0 ? dirs : (process.env.TIEBREAK_DIRS ?? "").trim().split(path.delimiter).filter(Boolean);
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("review every batch under the DIRs in a browser")
    .argument("[DIR...]", "folders to search for batches (default: a demo)")
    .option("--port <N>", "the port, or 0 for any free one (default: 4180)", wholeNumber(0, 65_535))
    .option("--host <H>", "the address to listen on; any but loopback needs --team (default: 127.0.0.1)")
    .option("--data <DIR>", "where the database, the caches and the demo are kept")
    .option("--team", "have people sign in; needed for any host but this machine")
    .option("--public-url <URL>", "with --team, the address at which people reach the server through a proxy")
    .option("--allow-private-webhooks", "with --team, let webhooks go to addresses that are not public")
    .option("--reset-password <EMAIL>", "with --team, print a link that sets this person's password")
    .option("--judge <PROVIDER/MODEL>", "let leads have this model judge folders, at the server's cost")
    .option("--judge-url <URL>", "with --judge, the model's address, as `judge --base-url` takes it")
    .option("--judge-prompt <FILE>", "with --judge, a prompt in place of the built-in one")
    .addOption(
      new Option(
        "--log-level <L>",
        "the least that is logged (default: warn; info with --team, unless on a terminal)",
      ).choices(LOG_LEVELS),
    )
    .addHelpText("after", ENVIRONMENT_HELP)
    .hook("preAction", takeFromEnvironment)
    .action(async (dirs, options) =>
      (await import("./serve.ts")).serve(dirsOrEnvironment(dirs), options).catch(printFailureLine),
    );
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("name what would go wrong in serving a folder, and the remedy; run it as the server's user")
    .argument("<DIR>", "the folder to be served")
    .option("--data <DIR>", "the data directory, as given to serve (env: TIEBREAK_DATA)")
    .action(async (dir, options) => (await import("./doctor.ts")).doctor(dir, options));
}
