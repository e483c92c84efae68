import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { Damage } from "../../contract/damages.ts";
import { errorMessage, TiebreakError } from "../../contract/error.ts";
import { degrade, type Encoding } from "../../images/degrade.ts";
import { assertFolder } from "../named-folder.ts";
import { printResult } from "../output.ts";

const ENCODINGS: Record<string, Encoding> = { ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp" };

/** Under any name, a link's included. */
function isSameFile(first: string, second: string): boolean {
  const [x, y] = [first, second].map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return x !== undefined && x.ino === y?.ino && x.dev === y.dev;
}

export async function degradeTo(image: string, { output, kind }: { output: string; kind: Damage }): Promise<void> {
  const encoding = ENCODINGS[path.extname(output).toLowerCase()];
  if (!encoding) throw new TiebreakError("invalid", "invalid-output", `${output} must end in .png, .jpg or .webp`);
  if (isSameFile(image, output))
    throw new TiebreakError("invalid", "own-file", `${output} is the original; name another file`);
  assertFolder(path.dirname(output));
  const { data } = await degrade(image, kind, encoding).catch((error: unknown) => {
    throw new TiebreakError("unreadable", "image-unreadable", `${image}: ${errorMessage(error)}`);
  });
  await writeFile(output, data);
  printResult({ file: output, kind });
}
