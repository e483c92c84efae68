import { type Command, InvalidArgumentError, Option } from "commander";
import { COLUMNS, MEANINGS, parseMappings, ROLES, WINNER_MEANINGS, type Meaning } from "../contract/import-mapping.ts";

type Mappings = [string, Meaning][];

function addMappings(text: string, earlier: Mappings = []): Mappings {
  const mappings = parseMappings(text);
  if (!mappings) throw new InvalidArgumentError(`Give VALUE=MEANING, where MEANING is one of ${MEANINGS.join(", ")}.`);
  return [...earlier, ...mappings];
}

export function addImport(program: Command): void {
  const command = program
    .command("import")
    .description("add a judge's comparisons, or people's votes, to a folder of images or to a study")
    .argument("<FILE>", "CSV, JSON Lines or a Label Studio export")
    .requiredOption("--into <DIR>", "the folder that holds the images, or with --group the study's")
    .option("--votes", "rows are people's votes: a pair's majority becomes its ruling")
    .option("--both-orders", "a judge's row is already the outcome of both orders")
    .option("--judge <J>", "who chose, where the file does not say (default: imported)")
    .option("--dry-run", "show how the file is read and what would change, and write nothing")
    .optionsGroup("A study, with a batch for each prompt:")
    .option("--group <COLUMN...>", "the columns that tell one prompt from another")
    .option("--images <FOLDER>", "where the images are, if not under DIR")
    .option("--tag <COLUMN...>", "columns that become the batches' tags, as category does")
    .addOption(new Option("--one-batch", "make no study, though the rows are about several prompts").conflicts("group"))
    .optionsGroup("Reading the file:")
    .option("--encoding <E>", "the file's encoding, such as windows-1252 (default: UTF-8)")
    .option("--map <VALUE=MEANING...>", `what a winner's value means: ${MEANINGS.join(", ")}`, addMappings)
    .addOption(new Option("--winner-is <WHAT>", "for a winner such as 1 that is also a name").choices(WINNER_MEANINGS))
    .option("--root <FOLDER...>", "what the file's paths call the folder of the images")
    .optionsGroup("Columns with other names (- for none):");
  for (const role of ROLES) {
    const { holds, names } = COLUMNS[role];
    const flag = role.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    command.option(`--${flag} <COLUMN>`, `${holds} (default: ${names.slice(0, 2).join(", or ")})`);
  }
  command.action(async (file, options) => {
    const forStudies = ["images", "tag"].find((flag) => options[flag] !== undefined && !options.group);
    if (forStudies) command.error(`error: option '--${forStudies}' needs '--group'`, { exitCode: 2 });
    await (await import("./import.ts")).importFile(file, options);
  });
}
