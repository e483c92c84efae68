import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { validateVerdict } from "../../contract/validate.ts";
import { objectsIn } from "../../contract/verdict.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { isNetworkPath } from "../disk/file-names.ts";
import { VerdictFile } from "../records/verdict-file.ts";

/** The problems of verdict.json as it is on disk: unlike a snapshot, this follows no renamed image. */
export async function validateStored(workDir: string): Promise<string[]> {
  const verdictFile = new VerdictFile(workDir);
  const verdict = verdictFile.read();
  if (!verdict) throw new TiebreakError("not-found", "no-verdict", `no ${verdictFile.path}`);

  const files = new FileHashes();
  const hashes = new Map<string, string | undefined>();
  for (const { file } of objectsIn(verdict.items)) {
    if (typeof file !== "string" || isNetworkPath(file)) continue;
    // macOS takes both spellings of an accent for one name, so a verdict that was valid there must be valid here.
    for (const name of new Set([file, file.normalize("NFC"), file.normalize("NFD")])) {
      hashes.set(file, hashes.get(file) ?? (await files.of(path.resolve(workDir, "..", name)))?.sha256);
    }
  }
  return validateVerdict(verdict, (file) => hashes.get(file) ?? null);
}
