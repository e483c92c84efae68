// Two pages of the manual are these tests' snapshots, so that neither can fall behind the code.
import { readFileSync } from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { openApiDocument } from "../api/openapi.ts";
import { ROUTE_GROUPS, ROUTES } from "../api/routes.ts";
import { buildProgram } from "../cli/program.ts";
import { variableFor } from "../cli/serve-command.ts";

const pageFile = (name) => path.resolve(import.meta.dirname, "../../docs/reference", name);
const generatedFrom = (source) =>
  `This page is generated from ${source}. To rewrite it, run \`npx vitest run lib/tooling/reference -u\`.`;

async function expectPage(name, blocks) {
  const filepath = pageFile(name);
  const options = { ...(await resolveConfig(filepath)), filepath, proseWrap: "always" };
  await expect(await format(blocks.join("\n\n"), options)).toMatchFileSnapshot(filepath);
}

const runnable = (command) => (command.commands.length > 0 ? command.commands.flatMap(runnable) : [command]);
const nameOf = (command) => (command.parent.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name());
const anchorOf = (command) => `#${nameOf(command).replaceAll(" ", "-")}`;
const commands = runnable(buildProgram(manifest));

function optionLine(command, option) {
  const variable = nameOf(command) === "serve" ? ` (env: ${variableFor(option)})` : "";
  const required = option.mandatory ? " (required)" : "";
  return `- \`${option.flags}\`${required}: ${command.createHelp().optionDescription(option)}${variable}`;
}

function commandSection(command) {
  const help = command.createHelp();
  const optionsUnder = (heading) =>
    command.options
      .filter((option) => option.helpGroupHeading === heading)
      .map((option) => optionLine(command, option));
  const headings = new Set(command.options.map((option) => option.helpGroupHeading).filter(Boolean));
  const argumentLines = command.registeredArguments.map(
    (argument) => `- \`${argument.name()}\`: ${help.argumentDescription(argument)}`,
  );
  const sentence = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `## ${nameOf(command)}`,
    `${sentence}. See [what it prints](results.md${anchorOf(command)}).`,
    `\`\`\`sh\n${help.commandUsage(command)}\n\`\`\``,
    [...argumentLines, ...optionsUnder(undefined)].join("\n"),
    ...[...headings].flatMap((heading) => [heading, optionsUnder(heading).join("\n")]),
  ];
}

test("commands.md says what --help says", async () => {
  await expectPage("commands.md", [
    "# Commands",
    generatedFrom("each command's `--help`"),
    "[Installing](install.md) says how to get the command `tiebreak`. " +
      "[What the commands print](results.md) has their results and exit codes.",
    commands.map((command) => `[${nameOf(command)}](${anchorOf(command)})`).join(" · "),
    ...commands.flatMap(commandSection),
  ]);
});

test("results.md has a section for each command", () => {
  const lines = readFileSync(pageFile("results.md"), "utf8").split(/\r?\n/);
  expect(commands.map(nameOf).filter((name) => !lines.includes(`## ${name}`))).toEqual([]);
});

test("routes.md says what the OpenAPI document says", async () => {
  const { paths } = openApiDocument(ROUTES);
  function routeLine(route) {
    const template = route.path.replace(/:(\w+)/g, "{$1}");
    const { summary, "x-access": role } = paths[template][route.method.toLowerCase()];
    return `- \`${route.method} ${template}\` (${role}${route.forPipelines ? ", pipeline" : ""}): ${summary}`;
  }
  await expectPage("routes.md", [
    "# Routes",
    generatedFrom("the OpenAPI document"),
    "These are the routes under `/api/v1`. [The API](api.md) says how to call them, and a running server has their " +
      "parameters and answers at `/api/v1/openapi.json`. Each `GET` route also takes `HEAD`.",
    "Each line names the least role that may call the route. A reviewer must also have been given the batch, or own " +
      "the task. A [pipeline's token](pipelines.md) can call only the routes that are marked for it.",
    ...Object.entries(ROUTE_GROUPS).flatMap(([heading, routes]) => [`## ${heading}`, routes.map(routeLine).join("\n")]),
  ]);
});
