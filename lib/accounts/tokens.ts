import { randomUUID } from "node:crypto";
import { sha256 } from "../contract/digest.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import { actorOf, type Actor } from "./actor.ts";
import { newSecret } from "./secret.ts";

/** A token's last use is kept this exactly, so that a busy script does not write at every request. */
const USE_NOTED_MS = 60_000;

export interface TokenView {
  id: string;
  name: string;
  owner: string;
  createdAt: string;
  lastUsedAt: string | null;
}

/** A lead looks after everybody's tokens. */
function inCareOf(actor: Actor): { userId?: string } {
  return actor.role === "lead" ? {} : { userId: actor.id };
}

/** The token acts as its owner. Only its hash is kept, so this is the one time that it is seen. */
export async function createToken(db: Database, actor: Actor, name: string): Promise<{ id: string; token: string }> {
  const token = `tb_${newSecret()}`;
  const { id } = await db.apiToken.create({ data: { id: randomUUID(), hash: sha256(token), name, userId: actor.id } });
  return { id, token };
}

export async function listTokens(db: Database, actor: Actor): Promise<TokenView[]> {
  const tokens = await db.apiToken.findMany({
    where: inCareOf(actor),
    include: { user: true },
    orderBy: { createdAt: "asc" },
  });
  return tokens.map(({ id, name, user, createdAt, lastUsedAt }) => ({
    id,
    name,
    owner: user.name,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export async function revokeToken(db: Database, actor: Actor, id: string): Promise<{ name: string }> {
  const token = await db.apiToken.findFirst({ where: { id, ...inCareOf(actor) } });
  if (!token) throw new TiebreakError("not-found", "unknown-token", `unknown token ${id}`);
  await db.apiToken.deleteMany({ where: { id } });
  return { name: token.name };
}

export async function actorOfToken(db: Database, secret: string): Promise<Actor | null> {
  const token = await db.apiToken.findUnique({ where: { hash: sha256(secret) }, include: { user: true } });
  if (!token || token.user.removedAt) return null;
  if (Date.now() - Number(token.lastUsedAt) > USE_NOTED_MS) {
    await db.apiToken.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
  }
  return { ...actorOf(token.user), token: token.name };
}
