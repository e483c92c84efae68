import { randomUUID } from "node:crypto";
import { sha256 } from "../contract/digest.ts";
import { TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import type { Database, Transaction } from "../db/database.ts";
import type { Actor, Role } from "./actor.ts";
import type { LinkKind } from "./link-kind.ts";
import { personOf } from "./people.ts";
import { newSecret } from "./secret.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

export interface Link {
  id: string;
  kind: LinkKind;
  role: Role;
  label: string;
  userId: string | null;
}

interface NewLink {
  id: string;
  url: string;
  expiresAt: string;
}

type LinkFields = Pick<Link, "kind" | "role"> & { label?: string; userId?: string; createdBy?: string };

async function createLink(db: Database, origin: string, fields: LinkFields): Promise<NewLink> {
  const secret = newSecret();
  const expiresAt = new Date(
    Date.now() + (fields.kind === "reset" ? LIMITS.resetDays : LIMITS.invitationDays) * DAY_MS,
  );
  await db.link.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  const { id } = await db.link.create({
    data: { id: randomUUID(), hash: sha256(secret), label: "", expiresAt, ...fields },
  });
  return { id, url: `${origin}/join/${secret}`, expiresAt: expiresAt.toISOString() };
}

export async function hasLead(db: Transaction): Promise<boolean> {
  return (await db.user.count({ where: { role: "lead", removedAt: null } })) > 0;
}

/** Null once the team has a lead. */
export async function firstLeadLink(db: Database, origin: string): Promise<NewLink | null> {
  return (await hasLead(db)) ? null : createLink(db, origin, { kind: "first-lead", role: "lead" });
}

export function invite(
  db: Database,
  origin: string,
  by: Actor,
  invited: { role: Role; label: string },
): Promise<NewLink> {
  return createLink(db, origin, { kind: "invitation", ...invited, createdBy: by.id });
}

/** Replaces the person's earlier reset link. The old password works until the link is used. */
export async function resetLink(
  db: Database,
  origin: string,
  userId: string,
  by?: Actor,
): Promise<NewLink & { name: string }> {
  const { name, role } = await personOf(db, userId);
  await db.link.deleteMany({ where: { userId } });
  return { name, ...(await createLink(db, origin, { kind: "reset", role, label: name, userId, createdBy: by?.id })) };
}

export async function listInvitations(
  db: Database,
): Promise<(Pick<Link, "id" | "role" | "label"> & { expiresAt: string })[]> {
  const where = { kind: "invitation", expiresAt: { gt: new Date() } };
  const links = await db.link.findMany({ where, orderBy: { expiresAt: "asc" } });
  return links.map(({ id, role, label, expiresAt }) => ({
    id,
    role: role as Role,
    label,
    expiresAt: expiresAt.toISOString(),
  }));
}

export async function revokeInvitation(db: Database, id: string): Promise<void> {
  const { count } = await db.link.deleteMany({ where: { id, kind: "invitation" } });
  if (count === 0) throw deadLink();
}

export function deadLink(): TiebreakError {
  return new TiebreakError(
    "not-found",
    "dead-link",
    "this link was used, withdrawn or has run out; ask a lead for a new one",
  );
}

export async function findLink(db: Database, secret: string): Promise<Link> {
  const link = await db.link.findFirst({ where: { hash: sha256(secret), expiresAt: { gt: new Date() } } });
  if (!link || (link.kind === "first-lead" && (await hasLead(db)))) throw deadLink();
  return link as Link;
}
