import { InvalidArgumentError, Option, type Command } from "commander";
import type { Goal } from "../contract/goal.ts";

function parseGoal(text: string): Goal {
  const word = text.trim().toLowerCase();
  if (word === "winner" || word === "everything") return { kind: word };
  const k = Number(/^(?:top[ :=-]?)?(\d{1,9})$/.exec(word)?.[1]);
  if (k >= 1) return { kind: "top", k };
  throw new InvalidArgumentError("It is winner, top-K (such as top-3) or everything.");
}

export function goalOption(description: string): Option {
  return new Option("--goal <G>", `${description}: winner, top-K or everything`).argParser(parseGoal);
}

const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addGoalCommands(program: Command): void {
  program
    .command("status")
    .description("say what is open, and whether the goal is settled")
    .argument("<DIR>", "the batch's folder, or its work folder")
    .addOption(goalOption("a goal to try in place of the batch's"))
    .action(async (dir, options) => (await import("./status.ts")).status(dir, options));
  program
    .command("leaderboard")
    .description("say which source is best across the batches under a folder")
    .argument("<DIR>", "the study's folder")
    .option("--by <TAG>", "the tag to group by (default: model)")
    .option("--where <TAG=VALUE>", "count only images and batches with this tag; may be repeated", gather)
    .action(async (dir, options) => (await import("./leaderboard.ts")).printLeaderboard(dir, options));
  program
    .command("begin")
    .description("make a folder of images a batch that people rank without a judge")
    .argument("<DIR>", "the folder that the images are directly in; run it again to add new images")
    .option("--brief <B>", "what the images were meant to show")
    .addOption(goalOption("what must be settled"))
    .action(async (dir, options) => (await import("./begin.ts")).begin(dir, options));
}
