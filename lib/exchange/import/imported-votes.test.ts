import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { exported, importInto, postBody } from "../../testing/exchange.ts";
import { scratch } from "../../testing/scratch.ts";

const table = (...rows) => ["left,right,winner,voter,confidence,criteria,note", ...rows].join("\n");
const split = () =>
  writeBatch(scratch(), [
    [0, 1, "split"],
    [1, 2, "a"],
  ]);
const rulingAfter = async ({ root }, ...rows) =>
  [...(await importInto(root, table(...rows), { votes: true })).batch.ledger.pairs.values()][0].ruling;

async function served() {
  const folder = split();
  const api = await startApi(folder.root);
  await api.see({ images: (await api.ranking(api.id)).ranking.map(({ image }) => ({ url: image })) });
  const route = (x, y) => `/batches/${api.id}/pairs/${folder.images[x].sha256}/${folder.images[y].sha256}/ruling`;
  const send = (body) => postBody(api, `/batches/${api.id}/import?votes=true`, body);
  return { folder, api, route, send, first: async () => (await api.ranking(api.id)).ranking[0].file };
}

test("a lead's ruling stays above imported votes, which stand once it is taken back", async () => {
  const { folder, api, route, send, first } = await served();
  await api.call("PUT", route(0, 1), { pick: "left", note: "by the brief" });
  const votes = table("0.bmp,1.bmp,right,ann");
  expect(await send(votes)).toMatchObject({
    added: { rulings: 1 },
    overridden: 1,
    warnings: ["1 imported ruling overridden, because a lead has ruled on the pair"],
  });
  expect(await first()).toBe("0.bmp");
  expect(folder.rows("matches.jsonl").slice(-2)).toMatchObject([
    { winner: "b", review: { answered: expect.stringMatching(/^\d{4}-.*\.\d{3}Z$/) } },
    { winner: "a", review: { lead: true, note: "by the brief" } },
  ]);
  expect(await send(votes)).toMatchObject({ added: { rulings: 0 }, overridden: 0 });
  await api.call("DELETE", route(0, 1));
  expect(await api.ranking(api.id)).toMatchObject({ abstained: [], ranking: [{ file: "1.bmp", wins: 2 }, {}, {}] });
});

test("a batch's own decisions change nothing, even after one of them has changed", async () => {
  const { folder, api, route, send } = await served();
  const task = await api.take(api.id);
  const remarks = { note: "=sharper,\r\nand warmer ", confidence: "low", criteria: ["read, at a glance", "brief fit"] };
  await api.vote(task, { ...voteFor(task, [1, 0]), ...remarks });
  await api.call("PUT", route(1, 2), { pick: "neither", note: "both blurred" });
  const { bytes } = await exported(api, "decisions");
  const before = folder.rows("matches.jsonl");
  expect(await send(bytes)).toMatchObject({ rows: 2, added: { rulings: 0 }, warnings: [] });
  expect(folder.rows("matches.jsonl")).toEqual(before);

  await api.vote(task, voteFor(task, [0, 1]));
  expect(await send(bytes)).toMatchObject({ added: { rulings: 0 } });
});

test("the remarks of the votes that won reach the ruling, and may be added later", async () => {
  const folder = split();
  const others = ['0.bmp,1.bmp,left,bob,High,"light logic, brief fit",calmer', "0.bmp,1.bmp,right,cy,low,,darker"];
  const { review } = await rulingAfter(folder, "0.bmp,1.bmp,left,ann,medium,brief fit,", ...others);
  expect(await rulingAfter(folder, ...others, "0.bmp,1.bmp,left,ann,medium,brief fit,sharper")).toMatchObject({
    confidence: "medium",
    criteria: ["brief fit", "light logic"],
    review: { note: "ann: sharper\nbob: calmer", answered: review.answered },
  });
});

test("a confidence on another scale is left out, with a warning", async () => {
  const row = { left: "0.bmp", right: "1.bmp", winner: "left", confidence: 0.9, criteria: ["a, b"], comment: "crisp" };
  const { batch, warnings } = await importInto(split().root, JSON.stringify([row]), { votes: true });
  expect(warnings).toEqual(["1 row read without a confidence that is not low, medium or high: entry 1"]);
  expect([...batch.ledger.reviewed][0].ruling).toMatchObject({ criteria: ["a, b"], review: { note: "crisp" } });
});

test("votes that came before neither bring a ruling back nor take a later one away", async () => {
  const folder = split();
  const [ann, bob, cy] = ["0.bmp,1.bmp,left,ann", "0.bmp,1.bmp,right,bob", "0.bmp,1.bmp,right,cy"];
  await rulingAfter(folder, ann);
  expect(await rulingAfter(folder, ann, bob)).toBeNull();
  expect(await rulingAfter(folder, `${ann},,,a new note`)).toBeNull();
  await rulingAfter(folder, ann, bob, cy);
  expect(await rulingAfter(folder, ann, bob)).toMatchObject({ winner: "b" });
});
