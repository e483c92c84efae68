import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { SINGLE_USER } from "../../accounts/actor.ts";
import { sha256 } from "../../contract/digest.ts";
import { verifyFolder } from "../../folder/results/verify.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { codesOf, FINDING, leadOf } from "../../testing/evidence.ts";
import { CLEAR, SPLIT } from "../../testing/fixtures.ts";
import { GOAL } from "../goal/goal.ts";

const refused = async (call) => codesOf(await expectRefusal(call, 409, "signoff-refused"));
test("a batch with nothing wrong takes one call, once its winner was shown at more than a thumbnail's size", async () => {
  const { api, folder, sign, look } = await leadOf();
  await api.raw("GET", `${(await api.ranking(api.id)).ranking[0].image}?size=thumb`);
  expect(await refused(sign())).toEqual(["not-shown"]);
  await look(0);
  expect((await sign()).signoff).toMatchObject({ result: "accepted", chosen: ["0.bmp"], automatic: false, round: 1 });
  expect(folder.verdict().review.signoff).toMatchObject({ goal: { kind: "winner" }, met: "certain" });
});

test("a misspelt result or setting is refused, and accepts nothing", async () => {
  const { call, get, sign, look } = await leadOf();
  await look(0);
  expect((await expectRefusal(sign({ status: "rejected" }), 400, "invalid")).message).toContain("status");
  expect((await get("/signoff")).signoff).toBeNull();
  await expectRefusal(call("PATCH", "/signoff-settings", { repair: 5 }), 400, "invalid");
  await call("PATCH", "/signoff-settings", { repairs: 5 });
  expect(await get("/signoff-settings")).toEqual({ autoAccept: false, repairs: 5 });
});

test("beside a result, an unknown key is dropped before the audit trail", async () => {
  const { api, sign } = await leadOf();
  await sign({ result: "rejected", stray: "not for the trail" });
  const trail = JSON.stringify(await api.get("/audit"));
  expect(trail).toContain("rejected");
  expect(trail).not.toContain("not for the trail");
});

test("in a dead heat the lead must choose, and needs a reason only to go outside it", async () => {
  const { api, folder, sign, look } = await leadOf(SPLIT);
  await api.vote(await api.take(api.id), { pick: "tie" });
  await look(2);
  expect(await refused(sign())).toEqual(["dead-heat"]);
  expect(await refused(sign({ chosen: ["2.bmp"], reason: " " }))).toEqual(["reason-needed"]);
  await sign({ chosen: ["1.bmp"] });
  await api.post(`/batches/${api.id}/reopen`);
  await sign({ chosen: ["2.bmp"], reason: "the others are cropped" });
  expect(folder.verdict().review.signoff).toMatchObject({ chosen: ["2.bmp"], reason: "the others are cropped" });
  expect(folder.verdict().ranking.at(-1).file).toBe("2.bmp");
});

test("the goal says how many are chosen, and a dead heat for the last place is the lead's to settle", async () => {
  const games = [...CLEAR.slice(0, 2), [1, 2, "tie"]];
  const { api, sign, look, get } = await leadOf(games);
  await api.runtime.settings.write(SINGLE_USER, GOAL, "", { kind: "top", k: 2 });
  await api.vote(await api.take(api.id), { pick: "tie" });
  await look(0);
  expect(await get("/signoff")).toMatchObject({ places: 2, winners: [{ file: "0.bmp" }], tied: { length: 2 } });
  expect(await refused(sign({ chosen: ["1.bmp", "2.bmp"] }))).toEqual(["reason-needed"]);
  expect((await sign({ chosen: ["0.bmp", "2.bmp"] })).signoff.chosen).toEqual(["0.bmp", "2.bmp"]);
});

test("a serious finding, a misfit and an unknown check block the winner alone, each with its link", async () => {
  const fit = [{ id: "A", verdict: "FITS", checks: [{ check: "a fox" }] }];
  const { api, hash, call, onImage, sign, look, get } = await leadOf(CLEAR, { verdict: { fit } });
  await Promise.all([look(0), look(1)]);
  await call("POST", "/findings", { ...FINDING, severity: "minor", image: hash(0) });
  const { key } = await call("POST", "/findings", { ...FINDING, image: hash(0) });
  const link = `/batches/${api.id}/fit?image=${hash(0)}`;
  expect((await get("/signoff")).blockers).toMatchObject([
    { code: "finding", link },
    { code: "unknown-check", link },
  ]);
  expect((await get(`/signoff?images=${hash(1)}`)).blockers).toMatchObject([{ code: "reason-needed" }]);
  await call("DELETE", `/findings/${key}`);
  await onImage("PUT", 0, "check", { check: "A  Fox", pass: false });
  expect(await refused(sign({ acceptOpen: true, reason: "I insist" }))).toEqual(["does-not-fit"]);
  await onImage("PUT", 0, "check", { check: "a fox", pass: true });
  await sign();
});

test("a winner that was voted both bad waits for the lead's confirmation", async () => {
  const { api, sign, judgement } = await leadOf(SPLIT);
  await api.vote(await api.take(api.id), { pick: "neither" });
  expect(await refused(sign({ chosen: ["0.bmp"] }))).toEqual(["both-bad"]);
  await sign({ chosen: ["0.bmp"], confirmBothBad: true });
  expect(judgement()).toContain("both bad");
});

test.each(["brief-fit", "critique", "pixel"])("a %s batch without pairs is chosen from by its fit", async (kind) => {
  const { folder, onImage, sign, look } = await leadOf([], { size: 2, verdict: { kind } });
  await look(1);
  expect(await refused(sign())).toEqual(["dead-heat"]);
  await onImage("PUT", 0, "fit", { verdict: "DOES NOT FIT", hardFails: ["no fox"] });
  expect((await sign()).signoff.chosen).toEqual(["1.bmp"]);
  expect(await verifyFolder(folder.workDir)).toMatchObject({ holds: true, differences: [] });
});

test("an image that cannot be shown takes no judgement, and is never counted as shown", async () => {
  const { folder, api, overwrite, call, sign } = await leadOf([], { size: 1 });
  const image = sha256("no image");
  writeFileSync(path.join(folder.root, "0.bmp"), "no image");
  overwrite({ ...folder.verdict(), items: [{ id: "A", file: "0.bmp", sha256: image }] });
  await expectRefusal(call("PUT", `/images/${image}/check`, { check: "a fox", pass: false }), 409, "image-unshowable");
  await expectRefusal(call("POST", "/findings", { ...FINDING, image }), 409, "image-unshowable");
  await api.raw("GET", `/batches/${api.id}/images/${image}`);
  expect(await refused(sign())).toEqual(["not-shown"]);
});

test("an image that changes under a review takes no votes, and makes the sign-off stale", async () => {
  const { folder, api, sign, call, get } = await leadOf(SPLIT);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  await sign();
  appendFileSync(path.join(folder.root, "1.bmp"), "x");

  const named = expect.arrayContaining([expect.stringContaining("1.bmp is missing or has changed")]);
  expect(await get("")).toMatchObject({ state: "stale", status: "draft" });
  expect(await get("/signoff")).toMatchObject({ signoff: { stale: true }, differences: named });
  expect(await get("/outcome")).toEqual({ outcome: null });
  expect(await verifyFolder(folder.workDir)).toMatchObject({ holds: false, differences: named });
  expect(await refused(sign())).toEqual(["invalid", "image-missing"]);

  await call("POST", "/reopen");
  await expectRefusal(api.vote(task, { pick: "tie" }), 409, "image-changed");
  await api.undo(task);
  expect(await api.take(api.id)).toBeNull();
});
