import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatLine, newMatchRow } from "../contract/new-rows.ts";
import { startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { postBody } from "../testing/exchange.ts";
import { scratch } from "../testing/scratch.ts";

const FIRST = ["brief fit", "read and composition"];
const LAST = ["value and colour", "rendering integrity", "style coherence", "expressive intent"];

async function served(version) {
  const folder = writeBatch(scratch(), [[0, 1, "split"]], { verdict: { rubric: { version } } });
  const api = await startApi(folder.root);
  const evidence = () => api.get(`/batches/${api.id}/evidence`);
  await api.see({ images: (await api.ranking(api.id)).ranking.map(({ image }) => ({ url: image })) });
  const route = `/batches/${api.id}/images/${folder.images[0].sha256}/rating`;
  return {
    folder,
    api,
    evidence,
    rate: (criterion) => api.call("PUT", route, { criterion, rating: 3, evidence: "seen" }),
  };
}

test.each([
  ["1", [...FIRST, ...LAST]],
  ["2", [...FIRST, "light logic", ...LAST]],
  ["3", [...FIRST, "light logic", ...LAST]],
])("the room and the ratings offer the criteria of rubric %s", async (version, criteria) => {
  const { api, evidence } = await served(version);
  expect((await api.take(api.id)).batch.criteria).toEqual(criteria);
  expect((await evidence()).criteria).toEqual(criteria);
});

test("a criterion that a look names is offered and can be rated, unless it names a file", async () => {
  const { folder, api, evidence, rate } = await served("1");
  await expect(rate("mechanism")).rejects.toMatchObject({ status: 400 });
  const criteria = ["mechanism", "Brief fit", "0.bmp is sharper"];
  appendFileSync(folder.file("matches.jsonl"), formatLine(newMatchRow(folder.pairs[0], "1", null, { criteria })));
  await postBody(api, `/batches/${api.id}/import`, "left,right,winner,criteria\n0.bmp,1.bmp,left,hands");
  expect((await api.take(api.id)).batch.criteria).toEqual([...FIRST, ...LAST, "hands", "mechanism"]);
  await rate("mechanism");
  expect((await evidence()).images.flatMap(({ ratings }) => ratings)).toMatchObject([{ criterion: "mechanism" }]);
});
