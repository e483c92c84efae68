#!/usr/bin/env node
import manifest from "../../package.json" with { type: "json" };

const oldestNode = manifest.engines.node.replace(">=", "");

if (releaseNumber(process.versions.node) < releaseNumber(oldestNode)) {
  console.error(`Tiebreak needs Node ${oldestNode} or later, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  // Loaded only now: on an old Node it would fail with a stack trace.
  void import("./program.ts").then(({ runProgram }) => runProgram(manifest));
}

function releaseNumber(version: string): number {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major * 1000 + minor;
}
