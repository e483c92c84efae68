import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { listTree, tiebreak } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";

test("--version prints the package's version", async () => {
  expect(await tiebreak(scratch(), "--version")).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test("--help names the commands, and a command's names its options", async () => {
  const help = await tiebreak(scratch(), "--help");
  expect(help.code).toBe(0);
  for (const command of ["serve", "rank", "verdict", "compare", "export"])
    expect(help.stdout).toContain(`\n  ${command} `);
  expect((await tiebreak(scratch(), "compare", "record", "--help")).stdout).toContain("--confidence");
});

test.each([
  ["", "Usage:"],
  ["rnak", "Did you mean rank?"],
  ["verdict", "Usage:"],
  ["verdict validate", "missing required argument 'DIR'"],
  ["verdict init . --kind best", "pairwise, brief-fit, critique, pixel"],
  ["compare prepare a.png", "missing required argument 'B'"],
  ["compare prepare a.png b.png --cell 0", "whole number"],
  ["compare record abc 1", "missing required argument 'PICK'"],
  ["compare record abc 1 1 --confidence sure", "low, medium, high"],
  ["rank --next 1.5", "whole number"],
  ["rank --fast", "unknown option '--fast'"],
  ["rank batch", "too many arguments"],
  ["serve --port 70000", "from 0 to 65535"],
  ["export .", "--format"],
  ["export . --format gif", "verdict"],
])("`tiebreak %s` is wrong usage", async (line, cause) => {
  const folder = scratch();
  const result = await tiebreak(folder, ...line.split(" ").filter(Boolean));
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(listTree(folder)).toEqual([]);
});

test("serve names a missing folder in one line", async () => {
  const result = await tiebreak(scratch(), "serve", "nowhere", "--port", "0", "--data", "data");
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: "no folder nowhere\n" });
});

test.each(["dist/cli.js", "lib/tooling/start.mjs", "lib/tooling/test.mjs"])("%s refuses an old Node", (script) => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.9.0" })';
  const cwd = path.resolve(import.meta.dirname, "../..");
  expect(spawnSync(process.execPath, ["--import", pretend, script], { cwd, encoding: "utf8" })).toMatchObject({
    status: 1,
    stderr: "Tiebreak needs Node 20.19 or later, and this is Node 20.9.0.\n",
  });
});
