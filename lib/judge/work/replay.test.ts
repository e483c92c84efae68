import { cpSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { judgeWith } from "../../testing/judging.ts";
import { provider } from "../../testing/provider-test.ts";
import { scratch } from "../../testing/scratch.ts";

const GAMES = [
  [0, 1, "split"],
  [0, 2, "a"],
  [1, 2, "b"],
  [0, 3, "a"],
  [1, 3, "split"],
  [2, 3, "a"],
];

/** People prefer the lower number, which is the narrower image. So does this model, unless its prompt says "wide". */
function byWidth({ system, images: [x, y] }) {
  return { answer: { pick: x.width < y.width === !system.includes("wide") ? "1" : "2", reason: "By its width." } };
}

/** Two batches in which a lead has ruled three pairs, and called a fourth a tie. The first is signed off. */
async function ruledBatches() {
  const root = scratch();
  const folders = ["acme/fox", "other/hare"].map((name, at) =>
    writeBatch(path.join(root, name), at ? [...GAMES, [0, 4, "a"]] : GAMES, {
      verdict: { judge: { model: `first-${at}` } },
    }),
  );
  const api = await startApi(root);
  const { batches } = await api.get("/batches");
  for (const { id } of batches) {
    await api.see({ images: (await api.ranking(id)).ranking.map(({ image }) => ({ url: image })) });
    for (const [x, y, pick] of [
      [0, 1, "left"],
      [0, 2, "left"],
      [1, 2, "left"],
      [1, 3, "tie"],
    ]) {
      const { images } = folders[0];
      await api.call("PUT", `/batches/${id}/pairs/${images[x].sha256}/${images[y].sha256}/ruling`, { pick });
    }
  }
  await api.signOff(batches.find(({ name }) => name === "acme/fox").id);
  return { root, api, fox: folders[0], hare: folders[1] };
}

test("a replay looks at the ruled pairs once, and changes no ranking and no sign-off", async () => {
  const [server, { root, fox }] = [await provider(byWidth), await ruledBatches()];
  const acme = path.join(root, "acme");
  const before = filesUnder(acme);
  expect((await judgeWith(server, acme, ["--replay", "--dry-run"])).json.looks).toBe(6);
  expect((await judgeWith(server, acme, ["--replay", "--name", "new", "--max-looks", "2"])).json.looks).toBe(2);
  const { json } = await judgeWith(server, acme, ["--replay", "--name", "new"]);
  expect(json.comparison).toMatchObject({
    pairs: 3,
    differing: 2,
    judges: [
      { model: "first-0", otherRulings: { same: 1, open: 1, opposite: 1 }, spotChecks: { agreement: { of: 0 } } },
      { model: "new", prompt: "tiebreak-1", otherRulings: { same: 3, difference: { mean: 0.5 } }, tokensPerLook: 120 },
    ],
  });
  expect((await judgeWith(server, acme, ["--replay", "--name", "new"])).json).toMatchObject({ ok: true, looks: 0 });
  expect(server.requests).toHaveLength(6);
  expect(filesUnder(acme)).toEqual({
    ...before,
    [path.join("fox", "artwright", "other-looks.jsonl")]: expect.any(String),
  });
  expect((await tiebreak(fox.root, "verify", ".")).json.ok).toBe(true);
});

test("the server sets judges and prompts side by side by folder, counts a copy once, and pages the differences", async () => {
  const [server, { root, api, fox }] = [await provider(byWidth), await ruledBatches()];
  const prompt = path.join(scratch(), "prompt.txt");
  writeFileSync(prompt, "Pick the wide one.");
  await judgeWith(server, fox.root, ["--replay", "--name", "new"]);
  // The batches have the same images, and the same looks at them within one second would mark a copy.
  await setTimeout(1100);
  await judgeWith(server, root, ["--replay", "--name", "new"]);
  await judgeWith(server, root, ["--replay", "--name", "new", "--prompt", prompt]);
  cpSync(fox.root, path.join(root, "acme", "fox-copy"), { recursive: true });
  await expect.poll(async () => (await api.get("/batches")).total).toBe(3);
  const compared = async (query) =>
    (await api.get(`/judge/comparison?${query}`)).judges.map(({ model, otherRulings }) => [
      model,
      otherRulings.same,
      otherRulings.agreement.of,
    ]);
  await expect
    .poll(() => compared("folder=acme"))
    .toEqual([
      ["first-0", 1, 3],
      ["new", 0, 3],
      ["new", 3, 3],
    ]);
  await expect
    .poll(() => compared("folder=other/hare"))
    .toEqual([
      ["first-1", 1, 3],
      ["new", 0, 3],
      ["new", 3, 3],
    ]);
  expect(await compared("folder=acm")).toEqual([]);
  expect(await api.get("/judge?folder=other")).toMatchObject({
    batches: 1,
    models: ["first-1", "new"],
    folders: ["acme", "other"],
  });

  const judges = (await api.get("/judge/comparison")).entrants
    .filter(({ model }) => model === "new")
    .map(({ id }) => id);
  expect(await compared(`judges=${judges.toReversed()}`)).toEqual([
    ["new", 6, 6],
    ["new", 0, 6],
  ]);
  const { total, pairs } = await api.get(`/judge/differences?judges=${judges}&offset=2&limit=3`);
  expect([total, ...pairs.map(({ batch }) => batch.name.split("/")[0])]).toEqual([6, "acme", "other", "other"]);
  expect(pairs[1]).toMatchObject({
    images: [{ file: "0.bmp" }, { file: "1.bmp" }],
    answers: [{ result: "opposite", reason: "By its width." }, { result: "same" }],
  });
});

test("a folder without rulings is named as the cause", async () => {
  const folder = writeBatch(scratch(), GAMES);
  expect((await judgeWith(await provider(), folder.root, ["--replay"])).json.error).toContain(
    "people have named the winner of no pair",
  );
});
