import { Command, CommanderError } from "commander";
import { errorCode } from "../contract/error.ts";
import { addCommands } from "./commands.ts";
import { addGoalCommands } from "./goal-commands.ts";
import { addJudgeCommands } from "./judge/commands.ts";
import { printFailure } from "./output.ts";
import { imagesHashed, showProgress } from "./progress.ts";

const WRONG_USAGE = 2;

interface Manifest {
  version: string;
  description: string;
}

export function buildProgram({ version, description }: Manifest): Command {
  const program = new Command("tiebreak")
    .description(description)
    .version(version)
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();
  addCommands(program);
  addGoalCommands(program);
  addJudgeCommands(program);
  return program;
}

/** Sets the exit code and never calls `process.exit`, which would cut off what a pipe has not taken yet. */
export async function runProgram(manifest: Manifest): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` may leave before the end.
    if (errorCode(error) !== "EPIPE") throw error;
  });
  // Past a limit on file sizes, the write should fail with a message. The file libraries would end the process.
  process.on("SIGXFSZ", () => undefined);
  const program = buildProgram(manifest);
  let stopProgress: (() => void) | undefined;
  program.hook("preAction", (_program, command) => {
    // A server reports on its own, and goes on hashing for as long as it runs.
    if (command.name() !== "serve") stopProgress = showProgress(imagesHashed);
  });
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
    else printFailure(error);
  } finally {
    stopProgress?.();
  }
}
