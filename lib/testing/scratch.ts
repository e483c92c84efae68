import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

/** Other people's data, kept beside the checkout. Tests that need it skip without it. */
export const shared = path.resolve(import.meta.dirname, "../../../shared");
export const hasShared = existsSync(shared);

/** An empty folder that goes when the test ends. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), "tiebreak-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
