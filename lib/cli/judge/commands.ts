import { InvalidArgumentError, Option, type Command } from "commander";
import { DAMAGES } from "../../contract/damages.ts";
import { goalOption } from "../goal-commands.ts";
import { seconds } from "../signoff-commands.ts";
import { wholeNumber } from "../whole-number.ts";

const MOST_AT_ONCE = 64;
const LONGEST_TIMEOUT_S = 86_400;

function timeout(text: string): number {
  if (seconds(text) > 0 && seconds(text) <= LONGEST_TIMEOUT_S) return seconds(text);
  throw new InvalidArgumentError(`It must be over 0, and at most ${LONGEST_TIMEOUT_S}.`);
}

export function addJudgeCommands(program: Command): void {
  program
    .command("judge")
    .description("have a vision model or a program compare the images of a folder, or of every folder under it")
    .argument("<DIR>", "a folder of images, a batch, or a tree of them; run it again to go on")
    .option(
      "--model <PROVIDER/MODEL>",
      "anthropic/…, openai/…, google/…, openrouter/…, ollama/…, or any name with --base-url",
    )
    .option("--base-url <URL>", "the model's address, such as http://localhost:8080/v1")
    .option("--prompt <FILE>", "a prompt for the looks, in place of the built-in one")
    .addOption(
      new Option("--command <CMD>", "a program that makes each look").conflicts(["model", "baseUrl", "prompt"]),
    )
    .option("--brief <B>", "what the images were meant to show")
    .addOption(goalOption("what must be settled"))
    .option("--name <N>", "the judge's name on its looks (default: the model's, or the script's)")
    .option(
      "--looks-per-image <N>",
      "how many looks to spend on each image (default: 5 for the winner)",
      wholeNumber(1),
    )
    .option("--max-looks <N>", "stop at N looks in all; checking one image counts as one", wholeNumber(0))
    .option("--concurrency <N>", "how many looks at once (default: 4)", wholeNumber(1, MOST_AT_ONCE))
    .option("--timeout <S>", "how many seconds one look may take (default: 180)", timeout)
    .option("--dry-run", "say how many looks it expects, and neither ask nor write anything")
    .addOption(
      new Option("--check", "see whether the judge prefers originals to spoilt copies").conflicts([
        "goal",
        "looksPerImage",
      ]),
    )
    .addOption(
      new Option("--replay", "look at the pairs that people ruled, to compare judges").conflicts([
        "check",
        "brief",
        "goal",
        "looksPerImage",
      ]),
    )
    .action(async (dir, options, command: Command) => {
      if (!options.model && !options.command)
        command.error("error: name the judge with --model PROVIDER/MODEL or --command CMD");
      await (await import("./judge.ts")).judge(dir, options);
    });
  program
    .command("degrade")
    .description("write a spoilt copy of an image, of the same size, on white")
    .argument("<IMAGE>", "the original, which is not changed")
    .requiredOption("-o, --output <OUT>", "the copy: a .png, .jpg or .webp file")
    .addOption(new Option("--kind <K>", "the damage").choices(DAMAGES).makeOptionMandatory())
    .action(async (image, options) => (await import("./degrade.ts")).degradeTo(image, options));
}
