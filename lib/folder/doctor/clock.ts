import { lstatSync } from "node:fs";
import path from "node:path";
import { count } from "../../contract/wording/count.ts";
import { STALE_MS } from "../disk/lock.ts";
import { RECORDS } from "../disk/work-files.ts";
import type { Trouble } from "./trouble.ts";

/** Some disks keep times to two seconds only. Much more, and a lock that is held would look abandoned. */
const TOLERANCE_MS = STALE_MS * 0.75;
const FUTURE_MS = 60_000;
const SET_CLOCKS = "Switch on time synchronisation on each machine, as with `timedatectl set-ntp true`.";

/** Holds another clock's reading against ours just before and just after it. */
export function checkClock(whose: string, theirs: number, before: number, after: number): Trouble[] {
  const off = Math.max(theirs - after, before - theirs);
  if (off <= TOLERANCE_MS) return [];
  const how = `${count(Math.round(off / 1000), "second")} ${theirs > after ? "behind" : "ahead of"}`;
  const what = `This machine's clock is ${how} ${whose}. Locks, leases and sign-ins expire by the clock.`;
  return [{ check: "clock", severity: "problem", what, remedy: SET_CLOCKS }];
}

export function checkDates(workDir: string): Trouble[] {
  const changed = RECORDS.map((name) => lstatSync(path.join(workDir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (Math.max(...changed) <= Date.now() + FUTURE_MS) return [];
  const what = "These work folders have files that are dated in the future, so this clock or their writer's is off.";
  return [{ check: "clock", severity: "warning", what, remedy: SET_CLOCKS, place: workDir }];
}
