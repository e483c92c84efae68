import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import pMap from "p-map";
import type { NewLink } from "../../lib/api/schemas/account.ts";
import type { BatchList } from "../../lib/api/schemas/batch.ts";
import type { Deal } from "../../lib/api/schemas/task.ts";
import { sha256 } from "../../lib/contract/digest.ts";
import { openDatabase, type Database } from "../../lib/db/database.ts";
import { findTask } from "../../lib/db/tables/tasks.ts";
import { WORK_FOLDER } from "../../lib/folder/disk/work-files.ts";
import { imagesOf } from "../../lib/review/tasks/task.ts";
import { startServer } from "../../lib/testing/serve.ts";
import { writeLargeBatch } from "./large-batch.ts";
import { Member } from "./member.ts";
import type { Photographs } from "./photographs.ts";

export const REVIEWERS = ["ann", "ben", "cleo"];
/** The batches that arrive during a run go here. */
export const TODAY = "today";

const DAYS = 30;
/** The batches of this day are ready to sign off. Those before it are signed off, and those after it are open. */
const READY_DAY = 28;
const SCHEMA = path.resolve(import.meta.dirname, "../../prisma/schema.prisma");

const dayFolder = (day: number): string => `day-${String(day).padStart(2, "0")}`;
const dayOf = (name: string): number => Number(/^day-(\d+)/.exec(name)![1]);

export function writeMonthBatch(folder: string, number: number, day: number, picture: Photographs): void {
  const created = `2026-11-${String(day).padStart(2, "0")}T09:00:00`;
  writeLargeBatch(path.join(folder, `batch-${number}`), { images: 12, pairs: 40, seed: number + 1, picture, created });
}

/** Answers one question, as most people would, but one time in four not. False if there was none. */
async function answer(db: Database, member: Member, batchId: string): Promise<boolean> {
  const { task: dealt, settled } = await member.call<Deal>("POST", `/batches/${batchId}/tasks`);
  if (!dealt) return false;
  if (settled) return member.call("POST", `/tasks/${dealt.id}/skip`).then(() => false);
  const task = (await findTask(db.sql, dealt.id))!;
  const images = imagesOf(task);
  // Rendering every image of the month would take an hour.
  const showings = images.map((image) => ({ userId: task.reviewerId, batchId, taskId: task.id, sha256: image }));
  await db.sql.insert("Showing", showings);
  const order = images.toSorted().map((image) => images.indexOf(image));
  if (sha256(task.reviewerName + task.question) < "4") order.reverse();
  const vote = images.length === 2 ? { pick: order[0] === 0 ? "left" : "right" } : { order };
  await member.call("POST", `/tasks/${task.id}/vote`, vote);
  return true;
}

async function signOff(db: Database, lead: Member, batchId: string): Promise<void> {
  type Ranking = { subject: string; ranking: { sha256: string }[] };
  const { subject, ranking } = await lead.call<Ranking>("GET", `/batches/${batchId}/ranking`);
  const { id: userId } = await db.user.findFirstOrThrow({ where: { role: "lead" } });
  await db.sql.insert(
    "Showing",
    ranking.map((row) => ({ userId, batchId, taskId: "", sha256: row.sha256 })),
  );
  const send = (result: string): Promise<unknown> =>
    lead.call("POST", `/batches/${batchId}/signoff`, { subject, result, acceptOpen: true });
  // Accepting renders the winner, so only some are accepted. A dead heat cannot be.
  await (batchId < "4" ? send("accepted").catch(() => send("rejected")) : send("rejected"));
}

async function review(batches: string, data: string): Promise<void> {
  const server = await startServer([batches], { data, args: ["--team"] });
  const db = await openDatabase(data);
  try {
    const lead = await Member.join(server, server.output, "lead");
    const invite = async (): Promise<string> => (await lead.call<NewLink>("POST", "/invitations")).url;
    const team = await pMap(REVIEWERS, async (name) => Member.join(server, await invite(), name), { concurrency: 1 });
    await lead.call("PATCH", "/defaults", { reviewers: "everyone", rule: "agreement" });
    for (let day = READY_DAY + 1; day <= DAYS; day++)
      await lead.call("PATCH", "/defaults", { folder: dayFolder(day), goal: { kind: "everything" } });
    const work = async ({ id, name }: BatchList["batches"][number]): Promise<void> => {
      const day = dayOf(name);
      // Two votes on an open batch leave some questions split.
      const most = day < READY_DAY ? 6 : day === READY_DAY ? 100 : 2;
      for (let turn = 0, idle = 0; turn < most && idle < team.length; turn++)
        idle = (await answer(db, team[turn % team.length]!, id)) ? 0 : idle + 1;
      if (day < READY_DAY) await signOff(db, lead, id);
    };
    await pMap((await lead.call<BatchList>("GET", "/batches")).batches, work, { concurrency: 6 });
    await lead.call("GET", "/batches");
    await server.stop();
  } finally {
    await db.$disconnect();
    await server.dispose();
  }
}

/** Copies what a run changes: the data directory, and the work folders that are not signed off. */
function copyChanging(from: string, to: string): void {
  const days = readdirSync(path.join(from, "batches")).filter((day) => day !== TODAY && dayOf(day) >= READY_DAY);
  const workDirs = days.flatMap((day) =>
    readdirSync(path.join(from, "batches", day)).map((batch) => path.join("batches", day, batch, WORK_FOLDER)),
  );
  for (const folder of [...workDirs, "data"]) {
    rmSync(path.join(to, folder), { recursive: true, force: true });
    cpSync(path.join(from, folder), path.join(to, folder), { recursive: true });
  }
}

/** A team's month, by real votes and sign-offs. It is made once, kept in the temporary folder, and reset for each run. */
export async function monthOfWork(count: number, picture: Photographs): Promise<{ batches: string; data: string }> {
  const version = sha256(readFileSync(SCHEMA, "utf8") + readFileSync(import.meta.filename, "utf8")).slice(0, 8);
  const home = path.join(realpathSync(tmpdir()), `tiebreak-month-${count}`);
  const [batches, data, saved] = [path.join(home, "batches"), path.join(home, "data"), path.join(home, version)];
  if (existsSync(path.join(saved, "data"))) {
    rmSync(path.join(batches, TODAY), { recursive: true, force: true });
    copyChanging(saved, home);
    return { batches, data };
  }
  console.log(`Making ${count} batches in ${home}, which later runs use again…`);
  rmSync(home, { recursive: true, force: true });
  mkdirSync(data, { recursive: true });
  for (let number = 0; number < count; number++) {
    const day = 1 + Math.floor((number * DAYS) / count);
    writeMonthBatch(path.join(batches, dayFolder(day)), number, day, picture);
  }
  await review(batches, data);
  copyChanging(home, saved);
  return { batches, data };
}
