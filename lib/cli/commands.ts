import { type Command, Option } from "commander";
import { KINDS } from "../contract/kinds.ts";
import { CONFIDENCES } from "../contract/rubric.ts";
import { addBackupCommands } from "./backup/commands.ts";
import { addExport, addImport } from "./exchange-commands.ts";
import { addDoctor, addServe } from "./serve-command.ts";
import { addPipelineCommands, addSignoffChecks } from "./signoff-commands.ts";
import { addStudy } from "./study-command.ts";
import { wholeNumber } from "./whole-number.ts";

/** Each command's file is loaded only when it runs, so that none pays for another's Next, Prisma or sharp. */
export function addCommands(program: Command): void {
  addServe(program);
  addDoctor(program);
  addRank(program);
  addVerdict(program.command("verdict").description("create, check or finish verdict.json"));
  addCompare(program.command("compare").description("prepare a pair for a judge, or record its look"));
  addSignoffChecks(program);
  addPipelineCommands(program);
  addStudy(program);
  addImport(program);
  addExport(program);
  addCopyDatabase(program);
  addBackupCommands(program);
}

function workOption(): Option {
  return new Option("--work <W>", "the work folder, which holds pairs.jsonl").default("artwright");
}

function addRank(program: Command): void {
  program
    .command("rank")
    .description("rank the images from the judge's looks and people's rulings")
    .addOption(workOption())
    .option("--next <N>", "also suggest up to N pairs to compare next", wholeNumber(0))
    .option("--write", "put the ranking and the abstained pairs into verdict.json, which is made if need be")
    .action(async (options) => (await import("./rank.ts")).rank(options));
}

function addVerdict(verdict: Command): void {
  verdict
    .command("init")
    .description("create verdict.json, or add images and a new brief to it")
    .argument("<DIR>", "the batch's folder, or its artwright folder")
    .argument("[IMAGE...]", "image files, or folders, which stand for the images directly in them, in name order")
    .addOption(new Option("--kind <K>", "the kind of a new verdict").choices(KINDS).default("pairwise"))
    .option("--brief <B>", "what the images were meant to show")
    .option(
      "--reference <FILE...>",
      "images or folders that belong to the brief, and are no candidates even if among the IMAGEs",
    )
    .action(async (dir, images, options) => (await import("./verdict-init.ts")).verdictInit(dir, images, options));
  verdict
    .command("finish")
    .description("say that the judge is done, and bring the ranking up to date")
    .argument("<DIR>", "the batch's folder, or its artwright folder")
    .option("--model <M>", "the judge's model")
    .action(async (dir, options) => (await import("./verdict-finish.ts")).verdictFinish(dir, options));
  verdict
    .command("validate")
    .description("check verdict.json against the contract and the images")
    .argument("<DIR>", "the batch's folder, or its artwright folder")
    .action(async (dir) => (await import("./verdict-validate.ts")).verdictValidate(dir));
}

function addCompare(compare: Command): void {
  compare
    .command("prepare")
    .description("add a pair, and draw it side by side in both orders, labelled 1 and 2")
    .argument("<A>", "an image")
    .argument("<B>", "another image")
    .addOption(workOption())
    .option("--cell <N>", "the side of each image's square, in pixels (default: 768)", wholeNumber(1))
    .action(async (a, b, options) => (await import("./compare-prepare.ts")).comparePrepare(a, b, options));
  compare
    .command("record")
    .description("append one look at a pair to matches.jsonl")
    .argument("<PAIR>", "the id that `compare prepare` printed")
    .argument("<ORDER>", "the picture that was looked at: 1 or 2")
    .argument("<PICK>", "the better position in it: 1, 2 or tie")
    .addOption(workOption())
    .addOption(new Option("--confidence <C>", "how sure the judge is").choices(CONFIDENCES))
    .option("--criteria <X...>", "what decided it")
    .option("--judge <J>", "who looked")
    .action(async (pair, order, pick, options) =>
      (await import("./compare-record.ts")).compareRecord(pair, order, pick, options),
    );
}

function addCopyDatabase(program: Command): void {
  program
    .command("copy-database")
    .description("copy everything from SQLite into the empty PostgreSQL database at DATABASE_URL")
    .option("--data <DIR>", "the data directory, as given to serve (env: TIEBREAK_DATA)")
    .action(async (options) => (await import("./copy-database.ts")).copyToPostgres(options));
}
