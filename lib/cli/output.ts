import { errorMessage } from "../contract/error.ts";
import { clearProgress } from "./progress.ts";

function print(value: object): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(value, null, 1)}\n`);
}

/** A command's one JSON object, with `ok` as its last key. */
export function printResult(result: object, ok: boolean = true): void {
  print({ ...result, ok });
  if (!ok) process.exitCode = 1;
}

export function printFailure(error: unknown): void {
  print({ ok: false, error: errorMessage(error) });
  process.exitCode = 1;
}

/** A failure of a command that people read, not scripts. */
export function printFailureLine(error: unknown): void {
  clearProgress();
  console.error(errorMessage(error));
  process.exitCode = 1;
}

export function printWarnings(warnings: readonly string[]): void {
  clearProgress();
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
}
