import { randomUUID } from "node:crypto";
import { sha256 } from "../contract/digest.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import { actorOf, type Actor, type ActorRow } from "./actor.ts";
import { newSecret } from "./secret.ts";

/** A token's last use is kept this exactly, so that a busy script does not write at every request. */
const USE_NOTED_MS = 60_000;

interface TokenView {
  id: string;
  name: string;
  owner: string;
  folder: string | null;
  createdAt: string;
  lastUsedAt: string | null;
}

/** A lead looks after everybody's tokens. */
function inCareOf(actor: Actor): { userId?: string } {
  return actor.role === "lead" ? {} : { userId: actor.id };
}

/** It acts as its owner, or with a folder as a pipeline. Only its hash is kept, so this is the one time that it is seen. */
export async function createToken(
  db: Database,
  actor: Actor,
  name: string,
  folder?: string,
): Promise<{ id: string; token: string }> {
  if (folder && actor.role !== "lead")
    throw new TiebreakError("forbidden", "leads-only", "only a lead may make a pipeline's token");
  const token = `tb_${newSecret()}`;
  const { id } = await db.apiToken.create({
    data: { id: randomUUID(), hash: sha256(token), name, folder, userId: actor.id },
  });
  return { id, token };
}

export async function listTokens(db: Database, actor: Actor): Promise<TokenView[]> {
  const tokens = await db.apiToken.findMany({
    where: inCareOf(actor),
    include: { user: true },
    orderBy: { createdAt: "asc" },
  });
  return tokens.map(({ id, name, folder, user, createdAt, lastUsedAt }) => ({
    id,
    name,
    owner: user.name,
    folder,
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

/** The owner of each token that still stands, or null. */
export async function actorsOfTokens(db: Database, secrets: string[]): Promise<(Actor | null)[]> {
  const hashes = secrets.map((secret) => sha256(secret));
  const found = await db.sql.rows<
    ActorRow & { hash: string; token: string; folder: string | null; lastUsedAt: Date | null }
  >`
    SELECT t."hash", t."name" AS "token", t."folder", t."lastUsedAt", u."id", u."name", u."role", u."excluded"
    FROM "ApiToken" t JOIN "User" u ON u."id" = t."userId"
    WHERE t."hash" IN ${hashes} AND u."removedAt" IS NULL AND (t."folder" IS NULL OR u."role" = 'lead')`;
  const unnoted = found
    .filter(({ lastUsedAt }) => Date.now() - Number(lastUsedAt) > USE_NOTED_MS)
    .map(({ hash }) => hash);
  if (unnoted.length > 0)
    await db.apiToken.updateMany({ where: { hash: { in: unnoted } }, data: { lastUsedAt: new Date() } });
  const actors = new Map(
    found.map((row) => [row.hash, { ...actorOf(row), token: row.token, pipeline: row.folder ?? undefined }]),
  );
  return hashes.map((hash) => actors.get(hash) ?? null);
}
