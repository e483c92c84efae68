import { type Command, Option } from "commander";
import { EXPORT_FORMATS } from "../contract/export-formats.ts";

export { addImport } from "./import-command.ts";

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a batch's result to standard output, or to a file")
    .argument("<DIR>", "the batch's folder, or its work folder")
    .addOption(new Option("--format <F>", "what to export").choices(EXPORT_FORMATS).makeOptionMandatory())
    .option("-o, --output <FILE>", "the file to write")
    .action(async (dir, options) => (await import("./export.ts")).exportTo(dir, options));
}
