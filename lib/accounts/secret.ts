import { randomBytes } from "node:crypto";
import { unlessTaken, type Database } from "../db/database.ts";

/** Too long to guess, so a plain SHA-256 of it is safe to store. */
export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** The key that signs cookies. Of several instances that start at once, the first to store one wins. */
export async function signingSecret(db: Database): Promise<string> {
  const where = { name: "cookies" };
  const stored =
    (await db.secret.findUnique({ where })) ??
    (await unlessTaken(db.secret.create({ data: { ...where, value: newSecret() } }))) ??
    (await db.secret.findUniqueOrThrow({ where }));
  return stored.value;
}
