import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openDatabase } from "../db/database.ts";
import { apiClient, cookieOf, PASSWORD } from "../testing/api-client.ts";
import { filesUnder } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";
import { startServer } from "../testing/serve.ts";
import { placeOf } from "./catalog/places.ts";

// Each folder there holds a database and a signed-off batch that a release wrote, by scripted votes. Never change one:
// add a folder with each release that changes a format.
const fixtures = path.resolve(import.meta.dirname, "../../e2e/fixtures");

describe.each(readdirSync(fixtures).filter((name) => name.startsWith("release-")))("what %s stored", (release) => {
  const expected = JSON.parse(readFileSync(path.join(fixtures, release, "expected.json"), "utf8"));

  function copied() {
    const root = scratch();
    cpSync(path.join(fixtures, release), root, { recursive: true });
    return { batch: path.join(root, "batch"), data: path.join(root, "data") };
  }

  test("its database opens with every row", async () => {
    const db = await openDatabase(copied().data);
    for (const [table, rows] of Object.entries(expected.rows)) {
      expect(JSON.parse(JSON.stringify(await db[table].findMany())), table).toMatchObject(rows);
    }
    await db.$disconnect();
  });

  test("its sign-off still holds, and its verdict is exported as it was", async () => {
    const { batch } = copied();
    expect(await tiebreak(batch, "verify", ".")).toMatchObject({ code: 0, stderr: "" });
    const { stdout } = await tiebreak(batch, "export", ".", "--format", "verdict");
    expect(JSON.parse(stdout)).toMatchObject(
      JSON.parse(readFileSync(path.join(batch, "artwright/verdict.json"), "utf8")),
    );
  });

  test("its people sign in, see the same ranking, and can undo an old vote", async ({ onTestFinished }) => {
    const { batch, data } = copied();
    // A batch's id follows from its path, which is another one here.
    const { id } = placeOf(batch, path.join(batch, "artwright"));
    const db = await openDatabase(data);
    for (const table of [db.task, db.showing]) await table.updateMany({ data: { batchId: id } });
    await db.$disconnect();
    const before = filesUnder(batch);
    const server = await startServer([batch], { data, args: ["--team"] });
    onTestFinished(() => server.dispose());
    const signIn = async (name) => {
      const response = await apiClient(server.url).raw("POST", "/session", {
        email: `${name}@example.com`,
        password: PASSWORD,
      });
      return apiClient(server.url, fetch, { cookie: cookieOf(response) });
    };

    const lead = await signIn("lead");
    expect(await lead.ranking(id)).toMatchObject({
      subject: expected.subject,
      ranking: expected.ranking,
      warnings: [],
    });
    expect(await lead.get(`/batches/${id}`)).toMatchObject({ state: "signed-off", signoff: { result: "accepted" } });
    expect(filesUnder(batch)).toEqual(before);

    await lead.post(`/batches/${id}/reopen`);
    await (await signIn("reviewer")).undo(expected.rows.task.find((task) => task.vote?.includes("order")));
    expect((await lead.ranking(id)).cycle_count).toBe(1);
  });
});
