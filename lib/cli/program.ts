import { Command } from "commander";

export async function runProgram({ version, description }: { version: string; description: string }): Promise<void> {
  await new Command("tiebreak").description(description).version(version).parseAsync();
}
