import { InvalidArgumentError, Option, type Command } from "commander";
import type { Move } from "../../runtime/backup/moved-paths.ts";

/** A folder's name may have `=` in it, so the one before an absolute path goes first. */
function addMove(text: string, earlier: Move[] = []): Move[] {
  const [, from, to] = /^(.+?)=((?:\/|[a-z]:[\\/]).*)$/i.exec(text) ?? /^(.+?)=(.+)$/.exec(text) ?? [];
  if (!from || !to) throw new InvalidArgumentError("It takes two folders, as in /srv/batches=/mnt/batches.");
  return [...earlier, { from, to }];
}

function dataOption(): Option {
  return new Option("--data <DIR>", "the data directory, as given to serve").env("TIEBREAK_DATA");
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("copy the database, and batches' work folders, while the server runs")
    .argument("<TARGET>", "a new or an empty folder, outside the served ones")
    .addOption(dataOption())
    .option(
      "--batches <DIR>",
      "also copy the work folders under DIR; may be repeated",
      (dir, earlier: string[] = []) => [...earlier, dir],
    )
    .action(async (target, options) => (await import("./backup.ts")).backup(target, options));
  program
    .command("restore")
    .description("check a backup, and put it back while no server runs")
    .argument("<SOURCE>", "a folder that `backup` wrote")
    .addOption(dataOption())
    .option("--moved <OLD=NEW>", "what was under the folder OLD is now under NEW; may be repeated", addMove)
    .option("--overwrite", "replace a database, and work folders that differ; a backup of them is kept")
    .option("--database-only", "leave the work folders as they are")
    .action(async (source, options) => (await import("./restore.ts")).restore(source, options));
}
