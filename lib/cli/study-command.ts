import type { Command } from "commander";

export function addStudy(program: Command): void {
  program
    .command("study")
    .description("copy several models' images into a study, one batch for each prompt")
    .argument("<FOLDER...>", "a folder for each model with the same file names in each, or one that holds those")
    .requiredOption("--into <DIR>", "the study's folder, new or not")
    .option("--prompts <FILE>", "a table with file_name and prompt, and perhaps category and source_image")
    .option("--generated", "group by the prompt that AUTOMATIC1111 or ComfyUI wrote into each PNG")
    .option("--model <NAME>", "the model that made them all (default: the folder's name, or what the PNG says)")
    .option("--encoding <E>", "the table's encoding, such as windows-1252 (default: UTF-8)")
    .action(async (folders, options) => (await import("./study.ts")).study(folders, options));
}
