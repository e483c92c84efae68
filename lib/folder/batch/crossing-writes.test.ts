import fs, { closeSync, ftruncateSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { newMatchRow } from "../../contract/new-rows.ts";
import { writeBatch } from "../../testing/batch.ts";
import { leadOf } from "../../testing/evidence.ts";
import { CLEAR } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { restateMatches } from "../results/restate-matches.ts";
import { saveRanking, saveVerdict } from "../results/save-verdict.ts";
import { verifyFolder } from "../results/verify.ts";
import { Batch } from "./batch.ts";

/** Runs another program's step once, at a chosen moment of the next replacement of a file. */
function crossing(moment, step) {
  const [owner, name] = moment === "while the new file is written" ? [fs.promises, "open"] : [fs, "renameSync"];
  const real = owner[name];
  let isDue = true;
  const spy = vi.spyOn(owner, name).mockImplementation((file, ...rest) => {
    if (isDue && /artwright.*\.tmp$/.test(file)) {
      isDue = false;
      step();
    }
    return real(file, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

const MOMENTS = ["while the new file is written", "after the last check"];
const save = (folder, keys) =>
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), ...keys }));

async function reversed() {
  const folder = writeBatch(scratch(), [[0, 1, "a"]]);
  const judged = readFileSync(folder.file("matches.jsonl"));
  const batch = await Batch.open(folder.workDir);
  const row = newMatchRow(folder.pairs[0], "1", "b", { review: { id: "one", action: "rule" } });
  await batch.write((writer) => writer.appendMatches([row]));
  return { folder, batch, judged };
}

test.each(MOMENTS.flatMap((moment) => [saveVerdict, saveRanking].map((write) => [moment, write])))(
  "a judge's save %s is kept, beside the new ranking",
  async (moment, write) => {
    const { folder, batch } = await reversed();
    crossing(moment, () => save(folder, { notes: "the judge's" }));
    await write(batch);
    expect(folder.verdict()).toMatchObject({ notes: "the judge's", ranking: [{ file: "1.bmp" }, { file: "0.bmp" }] });
  },
);

test("a judge that opened the file before it was replaced, and writes afterwards, loses nothing", async () => {
  const { folder, batch } = await reversed();
  const text = JSON.stringify({ ...folder.verdict(), notes: "late" });
  const descriptor = openSync(folder.file("verdict.json"), "r+");
  await saveVerdict(batch);
  ftruncateSync(descriptor);
  writeSync(descriptor, text);
  closeSync(descriptor);
  await expect.poll(() => folder.verdict().notes).toBe("late");
  await batch.write(async () => null);
});

test.each(MOMENTS)("a sign-off that crosses a judge's DOES NOT FIT %s does not hold", async (moment) => {
  const { folder, api } = await leadOf(CLEAR);
  await api.raw("GET", (await api.ranking(api.id)).ranking[0].image);
  const fit = [{ id: "A", verdict: "DOES NOT FIT", hard_fails: ["no fox"], checks: [] }];
  crossing(moment, () => save(folder, { fit }));
  await api.signOff(api.id);
  expect(folder.verdict()).toMatchObject({ fit, status: "draft", review: { signoff: null } });
  expect((await verifyFolder(folder.workDir)).holds).toBe(false);
});

test("a matches.jsonl that is overwritten while it is restated keeps its new look, and gets the ruling back", async () => {
  const { folder, batch, judged } = await reversed();
  crossing(MOMENTS[0], () => {
    writeFileSync(folder.file("copy"), judged);
    renameSync(folder.file("copy"), folder.file("matches.jsonl"));
    folder.look(0, "1", "1");
  });
  await batch.write(() => restateMatches(batch));
  const actions = folder.rows("matches.jsonl").map((row) => row.review?.action ?? "look");
  expect(actions).toEqual(["restate", "restate", "look", "look", "look", "rule"]);
});
