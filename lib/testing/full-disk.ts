import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { appendFileSync, existsSync, statSync } from "node:fs";
import { promisify } from "node:util";
import { formatLine } from "../contract/new-rows.ts";
import { builtCli } from "./serve.ts";

// A limit on the size of files fails a write part of the way through, as a full disk does.
export const canLimitFiles = existsSync("/usr/bin/prlimit");

const run = promisify(execFile);

/** Makes matches.jsonl larger than the database, so that a limit near its size stops only the folder's writes. */
export function padMatches(folder) {
  const look = { ...folder.rows("matches.jsonl")[0], padding: "x".repeat(200_000) };
  appendFileSync(folder.file("matches.jsonl"), formatLine(look).repeat(10));
}

/** Reviews with room for only a part of a row, then ranks with room for a part of the verdict. Counts the refusals. */
export async function writeWithoutRoom(server, reviewer, folder, below) {
  const sizeOf = (name) => statSync(folder.file(name)).size;
  const limit = (bytes) => run("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:unlimited`]);
  let refusals = 0;
  for (let step = 0; step < 3; step++) {
    await limit(sizeOf("matches.jsonl") + 1 + below(300));
    await reviewer.step().catch((error) => {
      assert.equal(error.status, 503, error);
      refusals++;
    });
  }
  await limit("unlimited");
  const command = [`--fsize=${1 + below(1000)}`, process.execPath, builtCli, "rank", "--write"];
  await assert.rejects(run("prlimit", command, { cwd: folder.root }), ({ stdout }) => stdout.includes("no room"));
  return refusals + 1;
}
