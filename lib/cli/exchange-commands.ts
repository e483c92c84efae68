import { type Command, Option } from "commander";
import { EXPORT_FORMATS } from "../contract/export-formats.ts";

export { addImport } from "./import-command.ts";

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write the result of a batch or a study to standard output, or to a file")
    .argument("<DIR>", "the batch's folder, its work folder, or a folder of batches")
    .addOption(new Option("--format <F>", "what to export").choices(EXPORT_FORMATS).makeOptionMandatory())
    .option("--people-only", "leave out the pairs that only the judge decided")
    .option("-o, --output <FILE>", "the file to write")
    .action(async (dir, options) => (await import("./export.ts")).exportTo(dir, options));
}
