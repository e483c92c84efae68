import { isTiebreakError } from "../contract/error.ts";
import { isObject } from "../contract/verdict.ts";
import type { Database } from "../db/database.ts";
import { log } from "../log/log.ts";
import type { Route } from "./route.ts";

/** The routes that take a password or a one-time link. */
const WAYS_IN = new Map([
  ["POST /session", "password"],
  ["PUT /me/password", "password"],
  ["GET /links/:secret", "link"],
  ["POST /links/:secret", "link"],
]);

/** Only an account's own address is logged, since people type their password into that field too. */
async function accountNamed(db: Database, body: unknown): Promise<string | undefined> {
  if (!isObject(body) || typeof body.email !== "string") return undefined;
  const where = { email: body.email.trim().toLowerCase() };
  return (await db.user.findUnique({ where }).catch(() => null))?.email;
}

/** Logs a refusal if it was of a password, a link or a token. */
export async function logFailedSignIn(
  db: Database,
  route: Route,
  { headers }: Request,
  body: unknown,
  error: unknown,
): Promise<void> {
  if (!isTiebreakError(error) || error.kind === "invalid" || error.kind === "unavailable") return;
  const tokenWay = headers.has("authorization") ? "token" : undefined;
  const way = error.code === "signed-out" ? tokenWay : WAYS_IN.get(`${route.method} ${route.path}`);
  if (way) log.warn("sign-in failed", { way, reason: error.code, account: await accountNamed(db, body) });
}
