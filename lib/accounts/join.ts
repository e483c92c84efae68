import { randomUUID } from "node:crypto";
import { TiebreakError } from "../contract/error.ts";
import { unlessTaken, type Database, type Transaction } from "../db/database.ts";
import { SINGLE_USER } from "./actor.ts";
import { deadLink, hasLead, type Link } from "./links.ts";
import { hashPassword } from "./passwords.ts";

export interface Joiner {
  name?: string;
  email?: string;
  password: string;
}

function taken(what: string): TiebreakError {
  return new TiebreakError("conflict", "taken", `somebody on the team already has that ${what}`);
}

async function addPerson(tx: Transaction, link: Link, { name, email }: Joiner, password: string): Promise<string> {
  if (!name || !email) throw new TiebreakError("invalid", "invalid", "joining takes a name and an email address");
  if (link.kind === "first-lead" && (await hasLead(tx))) throw deadLink();
  // A ruling names its author by name alone.
  if (await tx.user.findFirst({ where: { name, removedAt: null } })) throw taken("name");
  const id = link.kind === "first-lead" && (await tx.user.count()) === 0 ? SINGLE_USER.id : randomUUID();
  const account = { id: randomUUID(), providerId: "credential", accountId: id, password };
  await tx.user.create({ data: { id, name, email, role: link.role, accounts: { create: account } } });
  return email;
}

async function resetPassword(tx: Transaction, userId: string, password: string): Promise<string> {
  const { email } = await tx.user.findUniqueOrThrow({ where: { id: userId } });
  await tx.account.updateMany({ where: { userId }, data: { password } });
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
      return link.userId ? resetPassword(tx, link.userId, password) : addPerson(tx, link, joiner, password);
    }),
  );
  if (email === null) throw link.kind === "first-lead" && (await hasLead(db)) ? deadLink() : taken("email address");
  return email;
}
