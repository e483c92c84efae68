import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../contract/digest.ts";
import { formatLine, newMatchRow, newPairRow, winnerOfPick } from "../contract/new-rows.ts";
import { formatVerdict } from "../contract/verdict-text.ts";
import { newItems, newVerdict } from "../contract/verdict.ts";

interface Options {
  kind?: "pairwise" | "pixel";
  /** By the images' places in `files`. By default, every pair. */
  pairs?: [number, number][];
}

/** A batch of these very files, whose scripted judge always picked the first position, and so abstained. */
export function writePictureBatch(root: string, files: Record<string, Uint8Array>, options: Options = {}) {
  const workDir = path.join(root, "artwright");
  mkdirSync(workDir, { recursive: true });
  const images = Object.entries(files).map(([file, bytes]) => {
    writeFileSync(path.join(root, file), bytes);
    return { file, sha256: sha256(bytes) };
  });
  const pairs = options.pairs
    ? options.pairs.map(([a, b]) => newPairRow(images[a]!, images[b]!))
    : images.flatMap((a, index) => images.slice(index + 1).map((b) => newPairRow(a, b)));
  const looks = pairs.flatMap((pair) =>
    (["1", "2"] as const).map((order) =>
      newMatchRow(pair, order, winnerOfPick(pair, order, "1"), { judge: "scripted" }),
    ),
  );
  const verdict = { ...newVerdict(options.kind ?? "pairwise", "a test brief"), items: newItems([], images) };
  writeFileSync(path.join(workDir, "pairs.jsonl"), pairs.map(formatLine).join(""));
  writeFileSync(path.join(workDir, "matches.jsonl"), looks.map(formatLine).join(""));
  writeFileSync(path.join(workDir, "verdict.json"), formatVerdict(verdict));
  return { workDir, images };
}
