import pLimit from "p-limit";
import { TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import type { Database } from "../db/database.ts";

/** The `providerId` of the row in `Account` that holds a password. */
export const BY_PASSWORD = "credential";

// Hashes run on the four threads that also sync votes to disk. One at a time leaves the others free.
const oneAtATime = pLimit(1);

function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  if (oneAtATime.pendingCount >= LIMITS.passwordsWaiting) {
    throw new TiebreakError("too-many", "busy", "too many people are signing in at once; try again in a minute");
  }
  return oneAtATime(job);
}

export async function hasPassword(db: Database, userId: string): Promise<boolean> {
  return (await db.account.count({ where: { userId, providerId: BY_PASSWORD } })) > 0;
}

export async function hashPassword(password: string): Promise<string> {
  const crypto = await import("better-auth/crypto");
  return inTurn(() => crypto.hashPassword(password));
}

export async function verifyPassword(attempt: { hash: string; password: string }): Promise<boolean> {
  const crypto = await import("better-auth/crypto");
  return inTurn(() => crypto.verifyPassword(attempt));
}

/**
 * Runs a check of someone's password, unless too many have failed lately. The limit is by account and not by address,
 * since a whole team may share one address, and behind a proxy everybody does.
 */
export async function limitAttempts<Result>(
  db: Database,
  email: string,
  check: () => Promise<Result>,
): Promise<Result> {
  const { passwordAttempts, passwordAttemptMinutes } = LIMITS;
  await db.passwordAttempt.deleteMany({
    where: { at: { lt: new Date(Date.now() - passwordAttemptMinutes * 60_000) } },
  });
  // Stored before it is counted, so that attempts made at once see each other.
  const { id } = await db.passwordAttempt.create({ data: { email, at: new Date() } });
  if ((await db.passwordAttempt.count({ where: { email } })) > passwordAttempts) {
    await db.passwordAttempt.deleteMany({ where: { id } });
    const message = `too many wrong passwords; wait ${passwordAttemptMinutes} minutes, or ask a lead for a reset link`;
    throw new TiebreakError("too-many", "too-many-attempts", message);
  }
  const result = await check();
  await db.passwordAttempt.deleteMany({ where: { email } });
  return result;
}
