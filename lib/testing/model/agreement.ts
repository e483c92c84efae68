import assert from "node:assert/strict";
import path from "node:path";
import { status } from "../../cli/status.ts";
import { verifyFolder } from "../../folder/results/verify.ts";
import type { World } from "./world.ts";

const SIGNED_STAGES = ["accepted", "sent-back", "rejected", "stale"];

/** What `tiebreak status` prints, without the cost of a process. */
async function statusOf(root: string) {
  const { write } = process.stdout;
  let printed = "";
  process.stdout.write = (text) => Boolean((printed += text));
  try {
    await status(root, {});
  } finally {
    process.stdout.write = write;
  }
  return JSON.parse(printed);
}

async function reportOf({ lead, route }: World) {
  const html = await (await lead.raw("GET", `${route}/export?format=report`)).text();
  const [, stage, headline] = /data-stage="([^"]*)">([^<]*)</.exec(html) ?? [];
  return { stage, headline };
}

/** Every place that says where the batch stands says the same, and speaks of a sign-off exactly if there is one. */
export async function checkStanding(world: World) {
  const { lead, route, signoff } = world;
  const { stage, headline } = await lead.get(route);
  assert.ok(stage && headline, "the batch has a stage and a headline");
  const places = {
    "the list": (await lead.get("/batches")).batches[0],
    "the goal": await lead.get(`${route}/goal`),
    "the room": await world.people.ann.get(`${route}/progress`),
    "the sign-off page": await lead.get(`${route}/signoff`),
    "the report": await reportOf(world),
    status: await statusOf(world.folder.root),
  };
  for (const [name, told] of Object.entries(places))
    assert.deepEqual([told.stage, told.headline], [stage, headline], `the standing in ${name}`);
  const signed = signoff && (world.isStale() ? "stale" : signoff.result.replace(" ", "-"));
  // A round that has opened without a new image is still waiting for one.
  const isWaiting = !signoff && [...world.images].every((image) => world.sentBackWith?.includes(image));
  if (isWaiting) assert.ok(["sent-back", "review", "judging"].includes(stage), `${stage} without a new image`);
  else assert.equal(SIGNED_STAGES.includes(stage) ? stage : null, signed, "the stage of the sign-off");
  world.count(`checked: all say ${stage}`);
}

/** A sign-off holds until the games change, and for no longer. */
export async function checkVerify(world: World) {
  const { holds, differences } = await verifyFolder(path.join(world.folder.root, "artwright"));
  assert.equal(holds, !world.isStale(), `whether verify holds: ${differences.join("; ")}`);
  world.count(holds ? "checked: verify holds" : "checked: verify finds it stale");
}
