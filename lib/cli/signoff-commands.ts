import { type Command, InvalidArgumentError, Option } from "commander";

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds, such as 600 or 0.5.");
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
    .argument("<DIR|URL>", "the batch's folder, or its address on a server")
    .option("--timeout <S>", "give up after S seconds (default: never)", seconds)
    .addOption(new Option("--token <T>", "a lead's API token, for a server with --team").env("TIEBREAK_TOKEN"))
    .action(async (place, options) => (await import("./wait.ts")).wait(place, options));
}
