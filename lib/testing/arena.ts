import { readFileSync } from "node:fs";
import path from "node:path";
import { readComparisons } from "../exchange/import/read-comparisons.ts";
import { applyStudy, beginStudy } from "../exchange/import/study/import-study.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { bmp } from "./bmp.ts";
import { writeFiles } from "./cli.ts";
import { sha256 } from "../contract/digest.ts";

/** Two by two pixels whose colours follow from the name, so that no two names give the same file. */
export const standIn = (name) => bmp(2, 2, Buffer.from(sha256(name).slice(0, 32), "hex"));

/** Writes a stand-in image under each of the names. */
export function writeStandIns(root, names) {
  writeFiles(root, Object.fromEntries(names.map((name) => [name, standIn(name)])));
  return root;
}

/** What `tiebreak import --group` does, in this process. */
export async function importArena(directory, content, options) {
  const reading = readComparisons(Buffer.from(content), options);
  return applyStudy(await beginStudy(reading, directory, new FileHashes(), options).prepare());
}

/** MT-Bench's two files (Zheng et al. 2023), under the folder of shared material. */
export const mtBenchFiles = (shared) => ({
  judge: path.join(shared, "data/judgements/mtbench-gpt4-pair.jsonl"),
  people: path.join(shared, "data/judgements/mtbench-human.jsonl"),
});

/** A stand-in for each of MT-Bench's 960 answers, as `gpt-4/81-1.bmp`. */
export function writeMtBenchImages(root, shared) {
  const rows = readFileSync(mtBenchFiles(shared).judge, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const names = rows.flatMap((row) =>
    [row.model_a, row.model_b].map((model) => `${model}/${row.question_id}-${row.turn}.bmp`),
  );
  return writeStandIns(root, [...new Set(names)]);
}

/** MT-Bench as the study `root/mt-bench`: 160 batches with GPT-4's looks and, unless `votes` is false, the experts' votes. */
export async function mtBenchStudy(root, shared, { votes = true } = {}) {
  const [study, images] = [path.join(root, "mt-bench"), writeMtBenchImages(path.join(root, ".answers"), shared)];
  const { judge, people } = mtBenchFiles(shared);
  const options = { group: ["question_id", "turn"], images };
  await importArena(study, readFileSync(judge), { ...options, bothOrders: true });
  if (votes) await importArena(study, readFileSync(people), { ...options, votes: true });
  return study;
}
