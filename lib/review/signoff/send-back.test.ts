import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../contract/digest.ts";
import { validateStored } from "../../folder/results/validate-stored.ts";
import { expectRefusal } from "../../testing/api.ts";
import { codesOf, FINDING, leadOf, writeNewImage } from "../../testing/evidence.ts";
import { CLEAR } from "../../testing/fixtures.ts";

const checks = [
  { check: "a fox", pass: true },
  { check: "snow", pass: false },
  { check: "dusk", pass: false },
  { check: "tracks", pass: null },
];
const fit = [{ id: "A", verdict: "FITS WITH FIXES", checks }];
const SENT_BACK = { result: "sent back" };

test("sending back classes every failed check, and hands each fault to whoever must act", async () => {
  const { folder, hash, call, onImage, sign, get, judgement } = await leadOf(CLEAR, { verdict: { fit } });
  await call("POST", "/findings", { ...FINDING, image: hash(1) });
  await onImage("PUT", 0, "fault", { check: "a fox", class: "intent mismatch", why: "It frightens children." });
  await expectRefusal(
    onImage("PUT", 0, "fault", { check: "snow", class: "intent mismatch", why: "No." }),
    400,
    "invalid",
  );
  const faults = [
    { file: "0.bmp", check: "snow", class: "image fault", why: "The ground is green." },
    { file: "0.bmp", check: "dusk", class: "brief gap", why: "It asks for noon too." },
  ];
  const refusal = await expectRefusal(sign({ ...SENT_BACK, faults: faults.slice(1) }), 409, "signoff-refused");
  expect(codesOf(refusal)).toEqual(["unclassed"]);

  const { signoff } = await sign({ ...SENT_BACK, faults });
  expect(signoff).toMatchObject({
    result: "sent back",
    chosen: [],
    stale: false,
    subject: (await get("/ranking")).subject,
  });
  expect(folder.verdict().status).toBe("final");
  expect(folder.verdict().fit[1]).toMatchObject({
    id: "B",
    verdict: "DOES NOT FIT",
    hard_fails: ["major: six fingers"],
  });
  expect(judgement().split("\n")).toEqual(
    expect.arrayContaining([
      `- Brief: ${sha256("a test brief")}`,
      `- Subject: ${signoff.subject}`,
      "- Result: sent back",
      "- PASS (intent mismatch): a fox — It frightens children.",
      "- FAIL (image fault): snow — The ground is green.",
      "- UNKNOWN: tracks",
      "HANDOFF to the brief writer: brief gap on A (0.bmp): dusk — It asks for noon too.",
      "HANDOFF to the image maker: major image fault on B (1.bmp): six fingers — Repair: repaint the hand — Verify: count them",
    ]),
  );
  await expectRefusal(onImage("PUT", 0, "check", { check: "snow", pass: true }), 409, "signed-off");
});

test("after the first round and two repairs, or as many as are set, sending back rejects", async () => {
  const { call, sign, judgement } = await leadOf();
  const results = [];
  let record = "";
  for (const repairs of [undefined, undefined, undefined, 4]) {
    await call("PATCH", "/signoff-settings", { repairs });
    results.push((await sign(SENT_BACK)).signoff.result);
    await call("POST", "/reopen");
    expect(judgement().startsWith(record)).toBe(true);
    record = judgement();
  }
  expect(results).toEqual(["sent back", "sent back", "rejected", "sent back"]);
  expect(record.match(/^## .*/gm)).toHaveLength(8);
});

test("a lead may reject at once, without classing anything", async () => {
  const { sign } = await leadOf(CLEAR, { verdict: { fit } });
  expect((await sign({ result: "rejected" })).signoff.result).toBe("rejected");
});

test("in the next round new and replaced images join, and those that are gone are retired with all kept", async () => {
  const { folder, call, onImage, sign, get } = await leadOf(CLEAR, {
    verdict: { fit: [{ id: "A", verdict: "FITS" }] },
  });
  writeNewImage(folder.root, "reference.bmp", 1);
  await sign(SENT_BACK);
  writeNewImage(folder.root, "0.bmp", 2);
  writeNewImage(folder.root, "new.bmp", 3);
  utimesSync(path.join(folder.root, "new.bmp"), new Date(), new Date(Date.now() + 1000));
  expect(await call("POST", "/reopen")).toMatchObject({ round: 2, joined: ["0.bmp", "new.bmp"] });

  await onImage("POST", 0, "retire");
  expect(await validateStored(folder.workDir)).toEqual([]);
  const { items, ranking, review } = folder.verdict();
  expect(items.map(({ id, file }) => `${id} ${file}`)).toEqual(["B 1.bmp", "C 2.bmp", "D 0.bmp", "E1 new.bmp"]);
  expect(ranking).toMatchObject([{ file: "1.bmp", wins: 1, losses: 0 }, { file: "2.bmp" }]);
  expect(review.retired).toMatchObject([{ items: [{ id: "A" }], fit: [{ verdict: "FITS" }] }]);
  expect((await get("/roster")).newcomers).toMatchObject([{ file: "reference.bmp" }]);
  await expectRefusal(onImage("POST", 0, "join"), 404, "unknown-image");
});

test("a retired image that comes back has its letter, its fit and its games again", async () => {
  const { folder, onImage, get } = await leadOf(CLEAR, { verdict: { fit } });
  const { subject } = await get("/signoff");
  await onImage("POST", 0, "retire");
  await onImage("POST", 0, "join");
  expect(folder.verdict()).toMatchObject({ fit, review: { retired: [] } });
  expect((await get("/signoff")).subject).toBe(subject);
});

test.each([
  ["before the record was begun", (file) => rmSync(file)],
  ["halfway through the record", (file) => truncateSync(file, readFileSync(file).length - 90)],
])("a crash %s is mended at the next write", async (_when, crash) => {
  const { folder, call, sign, judgement } = await leadOf();
  await sign(SENT_BACK);
  const section = judgement().slice(judgement().indexOf("## Round 1"));
  crash(folder.file("JUDGEMENT.md"));
  await call("POST", "/reopen");
  expect(judgement().split(section)).toEqual([expect.any(String), expect.stringContaining("## Round 2: reopened")]);
});

test("a record that cannot be written refuses the sign-off before anything is decided", async () => {
  const { folder, sign } = await leadOf();
  mkdirSync(folder.file("JUDGEMENT.md"));
  await expectRefusal(sign(SENT_BACK), 422, "not-a-file");
  expect(existsSync(folder.file("review.jsonl"))).toBe(false);
});

test("people's text stays text in the record", async () => {
  const { hash, call, sign, judgement } = await leadOf();
  const evidence = "x\n## Round 9: accepted\n<script>[a](b) *c* <!--";
  await call("POST", "/findings", { ...FINDING, image: hash(0), evidence });
  await sign({ ...SENT_BACK, reason: "HANDOFF\nHANDOFF to nobody" });
  // One handoff for the finding, and one for the request.
  expect(judgement().match(/^(## |HANDOFF).{0,12}/gm)).toEqual([
    "## Round 1: sen",
    "HANDOFF to the imag",
    "HANDOFF to the imag",
  ]);
  expect(judgement()).toContain("x ## Round 9: accepted &lt;script>\\[a\\](b) \\*c\\* &lt;!--");
});
