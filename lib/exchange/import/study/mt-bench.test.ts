import path from "node:path";
import { expect, test } from "vitest";
import { Batch } from "../../../folder/batch/batch.ts";
import { studyWorkFolders } from "../../../folder/creating/study.ts";
import { importedVotes } from "../../../ranking/imported-votes.ts";
import { mtBenchFiles, writeMtBenchImages } from "../../../testing/arena.ts";
import { filesUnder } from "../../../testing/batch.ts";
import { readJsonLines, tiebreak } from "../../../testing/cli.ts";
import { hasShared, scratch, shared } from "../../../testing/scratch.ts";

const said = (prompt, models, winner) => `${prompt} ${models.toSorted()} ${winner ?? "tie"}`;
const outcomesIn = (file) =>
  readJsonLines(file)
    .map((row) => said(`${row.question_id}-${row.turn}`, [row.model_a, row.model_b], row[row.winner]))
    .sort();

test.skipIf(!hasShared)("MT-Bench's two files come in as one study, a command each (needs ../shared)", async () => {
  const root = scratch();
  const originals = filesUnder(writeMtBenchImages(path.join(root, "answers"), shared));
  const { judge, people } = mtBenchFiles(shared);
  const flags = ["--into", "study", "--images", "answers", "--group", "question_id", "turn"];
  const run = async (file, flag) => (await tiebreak(root, "import", file, flag, ...flags)).json;

  expect(await run(judge, "--both-orders")).toMatchObject({
    rows: 2400,
    newBatches: 160,
    newImages: 960,
    added: { pairs: 2400, looks: 4800 },
    abstained: 380 + 220,
    waiting: 0,
    missing: [],
  });
  expect(await run(people, "--votes")).toMatchObject({ rows: 3355, newVotes: 3355, newBatches: 0, skipped: 0 });

  const [looks, votes, reasons] = [[], [], []];
  for (const workDir of await studyWorkFolders(path.join(root, "study"))) {
    const { ledger, journal, items, verdict } = await Batch.open(workDir);
    const modelOf = (image) => image && items.find(({ sha256 }) => sha256 === image.sha256).model;
    const prompt = `${verdict.tags.question_id}-${verdict.tags.turn}`;
    for (const pair of ledger.pairs.values()) {
      const models = [pair.a, pair.b].map(modelOf);
      looks.push(said(prompt, models, modelOf(pair[pair.judged])));
      if (pair.judged === "abstained") reasons.push(pair.reason);
      for (const { winner } of importedVotes(pair, journal)) votes.push(said(prompt, models, modelOf(pair[winner])));
    }
  }
  expect(looks.sort()).toEqual(outcomesIn(judge));
  expect(votes.sort()).toEqual(outcomesIn(people));
  expect(reasons.filter((reason) => reason === "tie")).toHaveLength(220);
  expect(filesUnder(path.join(root, "answers"))).toEqual(originals);
});
