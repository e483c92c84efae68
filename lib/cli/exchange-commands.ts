import { type Command, Option } from "commander";
import { EXPORT_FORMATS } from "../contract/export-formats.ts";

export function addImport(program: Command): void {
  program
    .command("import")
    .description("add another judge's comparisons, or people's votes, to a folder of images")
    .argument("<FILE>", "CSV, JSON Lines or a Label Studio export")
    .requiredOption("--into <DIR>", "the folder that holds the images")
    .option("--votes", "rows are people's votes: a pair's majority becomes its ruling")
    .option("--left <COLUMN>", "the column with the left image (default: left, or model_a)")
    .option("--right <COLUMN>", "the column with the right image (default: right, or model_b)")
    .option("--winner <COLUMN>", "the column with the winner (default: winner, or chosen)")
    .addOption(new Option("--winner-is <WHAT>", "for a winner such as 1 that is also a name").choices(["side", "name"]))
    .option("--judge <J>", "who chose, where the file does not say (default: imported)")
    .option("--encoding <E>", "the file's encoding, such as windows-1252 (default: UTF-8)")
    .action(async (file, options) => (await import("./import.ts")).importFile(file, options));
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a batch's result to standard output, or to a file")
    .argument("<DIR>", "the batch's folder, or its work folder")
    .addOption(new Option("--format <F>", "what to export").choices(EXPORT_FORMATS).makeOptionMandatory())
    .option("-o, --output <FILE>", "the file to write")
    .action(async (dir, options) => (await import("./export.ts")).exportTo(dir, options));
}
