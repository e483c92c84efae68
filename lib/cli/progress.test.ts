import { expect, onTestFinished, test, vi } from "vitest";
import { hashTally } from "../folder/disk/hash-tally.ts";
import { validateStored } from "../folder/results/validate-stored.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { printWarnings } from "./output.ts";
import { imagesHashed, showProgress } from "./progress.ts";
import { reportReading } from "./serve-progress.ts";

function capturing(isTTY) {
  const written = [];
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (text) => written.push(text) });
  vi.spyOn(console, "error").mockImplementation((text) => written.push(`${text}\n`));
  Object.assign(hashTally, { files: 0, bytes: 0 });
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  return written;
}

test("hashing a large batch is reported, and hashing a small one is not, however long it takes", async () => {
  const written = capturing(false);
  const stop = showProgress(imagesHashed);
  await validateStored(writeBatch(scratch(), [], { size: 12 }).workDir);
  vi.advanceTimersByTime(60_000);
  expect(written).toEqual([]);
  await validateStored(writeBatch(scratch(), [], { size: 1000 }).workDir);
  vi.advanceTimersByTime(60_000);
  stop();
  expect(written).toEqual(["1,012 images hashed (2 MB)\n"]);
});

test("on a terminal it is one line, which makes way for a warning", () => {
  const written = capturing(true);
  let step = 0;
  const stop = showProgress(() => `step ${++step}`);
  vi.advanceTimersByTime(1000);
  printWarnings(["mind"]);
  stop();
  expect(written.join("")).toBe("step 1\r\x1b[Kstep 2\r\x1b[Kwarning: mind\n");
});

test("a server counts the batches that it has read, and says when it has them all", async () => {
  const written = capturing(false);
  let finish;
  const batches = { counts: { found: 2000, unread: 1500 }, list: () => new Promise((resolve) => (finish = resolve)) };
  const reported = reportReading(batches);
  vi.advanceTimersByTime(2000);
  finish(Array(2000).fill({ readOnly: false }));
  await reported;
  expect(written).toEqual(["Reading batches: 500 of 2,000\n", "Batches read: 2,000\n"]);
});
