import { randomUUID } from "node:crypto";
import { TiebreakError } from "../contract/error.ts";
import { unlessTaken, type Database, type Transaction } from "../db/database.ts";
import { SINGLE_USER } from "./actor.ts";
import { deadLink, hasLead, type Link } from "./links.ts";
import { BY_PASSWORD, hashPassword } from "./passwords.ts";

interface Joiner {
  name?: string;
  email?: string;
  password: string;
}

function taken(what: string): TiebreakError {
  return new TiebreakError("conflict", "taken", `somebody on the team already has that ${what}`);
}

/** The same for names that differ only in letter case, Unicode form, spacing or invisible characters. */
export function keyOfName(name: string): string {
  // By way of capitals, ß is ss and ς is σ.
  const folded = name.normalize("NFKC").toLowerCase().toUpperCase().normalize("NFKC");
  return folded.replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}

/** Gives their id. Someone who was removed gets their account back, with its votes and any exclusion, so they never count as two. */
export async function addPerson(
  tx: Transaction,
  link: Pick<Link, "kind" | "role">,
  { name, email }: { name: string; email: string },
): Promise<string> {
  if (link.kind === "first-lead" && (await hasLead(tx))) throw deadLink();
  const people = await tx.user.findMany({ select: { id: true, name: true, email: true, removedAt: true } });
  const nameKey = keyOfName(name);
  // People read a ruling's author by name alone.
  if (people.some((other) => !other.removedAt && keyOfName(other.name) === nameKey)) throw taken("name");

  const person = { name, nameKey, email, role: link.role, removedAt: null };
  let id = people.find((other) => other.email === email)?.id;
  if (id === undefined) {
    id = link.kind === "first-lead" && people.length === 0 ? SINGLE_USER.id : randomUUID();
    await tx.user.create({ data: { id, ...person } });
  } else {
    const { count } = await tx.user.updateMany({ where: { id, removedAt: { not: null } }, data: person });
    if (count === 0) throw taken("email address");
    await tx.passwordAttempt.deleteMany({ where: { email } });
    await tx.account.deleteMany({ where: { userId: id } });
  }
  return id;
}

async function setPassword(tx: Transaction, userId: string, password: string): Promise<void> {
  const where = { userId, providerId: BY_PASSWORD };
  await tx.account.deleteMany({ where });
  await tx.account.create({ data: { ...where, id: randomUUID(), accountId: userId, password } });
}

async function join(tx: Transaction, link: Link, { name, email }: Joiner, password: string): Promise<string> {
  if (!name || !email) throw new TiebreakError("invalid", "invalid", "joining takes a name and an email address");
  await setPassword(tx, await addPerson(tx, link, { name, email }), password);
  return email;
}

async function resetPassword(tx: Transaction, userId: string, password: string): Promise<string> {
  const { email } = await tx.user.findUniqueOrThrow({ where: { id: userId } });
  await setPassword(tx, userId, password);
  await tx.session.deleteMany({ where: { userId } });
  await tx.passwordAttempt.deleteMany({ where: { email } });
  return email;
}

/** Makes the account or sets the password, and gives the email address to sign in with. A refusal leaves the link good. */
export async function redeemLink(db: Database, link: Link, joiner: Joiner): Promise<string> {
  const password = await hashPassword(joiner.password);
  const email = await unlessTaken(
    db.$transaction(async (tx) => {
      if ((await tx.link.deleteMany({ where: { id: link.id } })).count === 0) throw deadLink();
      return link.userId ? resetPassword(tx, link.userId, password) : join(tx, link, joiner, password);
    }),
  );
  if (email === null)
    throw link.kind === "first-lead" && (await hasLead(db)) ? deadLink() : taken("name or email address");
  return email;
}
