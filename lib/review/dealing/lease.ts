import { setupSchema } from "../../contract/setup.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { Context, ServedBatch } from "../context.ts";
import { readSetting, type Setting } from "../settings.ts";

/** For how many seconds a task is its reviewer's alone. */
export const LEASE: Setting<number> = { name: "lease", schema: setupSchema.shape.lease, initial: 300 };

export function leaseEnd(seconds: number): Date {
  return new Date(Date.now() + seconds * 1000);
}

export async function newLease(context: Context, batch: ServedBatch): Promise<Date> {
  return leaseEnd(await readSetting(context, LEASE, batch));
}

export function isHeld(task: TaskRecord): boolean {
  return task.state === "open" && Number(task.leasedUntil) > Date.now();
}

/** Extends a lease that is half gone, or over but not yet taken. False if somebody else has the question now. */
export async function renewLease({ db }: Context, task: TaskRecord, seconds: number): Promise<boolean> {
  if (task.leasedUntil > leaseEnd(seconds / 2)) return true;
  const where = { id: task.id, state: "open" };
  return (await db.task.updateMany({ where, data: { leasedUntil: leaseEnd(seconds) } })).count === 1;
}

/** Takes tasks away from those who abandoned them. A vote that still comes is kept. */
export async function endLeases({ db }: Context, tasks: TaskRecord[]): Promise<void> {
  const where = { id: { in: tasks.map((task) => task.id) }, state: "open", leasedUntil: { lte: new Date() } };
  await db.task.updateMany({ where, data: { state: "dropped", slot: null } });
}
