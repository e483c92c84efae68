import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "./whole-number.ts";

export function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds, such as 600 or 0.5.");
}

function tokenOption(): Option {
  return new Option("--token <T>", "a lead's or a pipeline's API token, for a server with --team").env(
    "TIEBREAK_TOKEN",
  );
}

export function addPipelineCommands(program: Command): void {
  program
    .command("push")
    .description("make or update a batch on a server, sending only what it lacks")
    .argument("<DIR>", "the batch's folder")
    .argument("<URL>", "the server's address")
    .option("--name <PATH>", "the batch's name there, such as acme/fox (default: the folder's)")
    .addOption(tokenOption())
    .option("--wait", "then wait for the sign-off, and print and exit as `wait` does")
    .option("--timeout <S>", "with --wait, give up after S seconds (default: never)", seconds)
    .action(async (dir, url, options) => (await import("./push.ts")).push(dir, url, options));
  program
    .command("pull")
    .description("bring a batch's rulings, record and verdict from a server into its folder")
    .argument("<URL>", "the batch's address, as `push` printed it")
    .argument("<DIR>", "the batch's folder")
    .addOption(tokenOption())
    .action(async (url, dir, options) => (await import("./pull.ts")).pull(url, dir, options));
  program
    .command("reopen")
    .description("start the next round of a batch that is signed off")
    .argument("<DIR|URL>", "the batch's folder, or the address of any of its pages")
    .option("--reason <R>", "a note for the record")
    .addOption(tokenOption())
    .action(async (place, options) => (await import("./reopen.ts")).reopen(place, options));
}

export function addSignoffChecks(program: Command): void {
  program
    .command("verify")
    .description("recompute a sign-off from the folder alone, and name what differs")
    .argument("<DIR>", "the batch's folder, or its work folder")
    .action(async (dir) => (await import("./verify.ts")).verify(dir));
  program
    .command("wait")
    .description("wait for a sign-off that holds; exits 0 accepted, 3 sent back, 4 rejected, 5 timed out")
    .argument("<DIR|URL>", "the batch's folder, or the address of any of its pages")
    .option("--timeout <S>", "give up after S seconds (default: never)", seconds)
    .option("--round <N>", "wait for the sign-off of round N or later", wholeNumber(1))
    .addOption(tokenOption())
    .action(async (place, options) => (await import("./wait.ts")).wait(place, options));
}
