import { setupSchema } from "../../contract/setup.ts";
import { extendLease, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import type { Setting } from "../settings.ts";

/** For how many seconds a task is its reviewer's alone. */
export const LEASE: Setting<number> = { name: "lease", schema: setupSchema.shape.lease, initial: 300 };

export function leaseEnd(seconds: number): Date {
  return new Date(Date.now() + seconds * 1000);
}

export async function newLease(context: Context, batch: ServedBatch): Promise<Date> {
  return leaseEnd(await context.settings.read(LEASE, batch));
}

export function isLeased(task: Task): boolean {
  return task.state === "open" && Number(task.leasedUntil) > Date.now();
}

/** Extends a lease that is half gone, or over but not yet taken. False if somebody else has the question now. */
export async function renewLease({ db }: Context, task: Task, seconds: number): Promise<boolean> {
  if (task.leasedUntil > leaseEnd(seconds / 2)) return true;
  return extendLease(db.sql, task.id, leaseEnd(seconds));
}
