import { sha256 } from "../../contract/digest.ts";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { unlessTaken, type Database, type Transaction } from "../../db/database.ts";
import { actorOf, type Actor } from "../actor.ts";
import { addPerson, keyOfName } from "../join.ts";
import { hasLead, type Link } from "../links.ts";
import type { Identity } from "./identity.ts";
import { signInRefusal } from "./refusal.ts";
import type { ProviderSettings } from "./settings.ts";

export interface Arrival {
  actor: Actor;
  /** `linked` is the first such sign-in to an account that was there; the last two are kinds of link. */
  how: "known" | "linked" | "joined" | "first-lead" | "invitation";
}

/** Names are unique, and two people at a company may have one. */
async function freeName(tx: Transaction, { name, email }: Identity): Promise<string> {
  const people = await tx.user.findMany({ where: { removedAt: null }, select: { name: true } });
  const taken = new Set(people.map((person) => keyOfName(person.name)));
  const line = name
    .normalize()
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
  for (let attempt = 0; ; attempt++) {
    const end = ["", ` (${email.split("@")[0]!.slice(0, LIMITS.nameLength / 2)})`][attempt] ?? ` (${attempt})`;
    const candidate = line.slice(0, LIMITS.nameLength - end.length).replace(/\p{Cs}$/u, "") + end;
    if (!taken.has(keyOfName(candidate))) return candidate;
  }
}

async function takeLink(tx: Transaction, id: string): Promise<Link> {
  const link = await tx.link.findFirst({ where: { id, userId: null, expiresAt: { gt: new Date() } } });
  if (!link || (await tx.link.deleteMany({ where: { id } })).count === 0) throw signInRefusal("dead-link");
  return link as Link;
}

async function arrive(
  tx: Transaction,
  identity: Identity,
  settings: ProviderSettings,
  linkId?: string,
): Promise<Arrival> {
  const providerId = `oidc:${identity.issuer}`;
  // The key settles a race between two first sign-ins.
  const account = { id: sha256(`${providerId} ${identity.subject}`), providerId, accountId: identity.subject };
  const known = (await tx.account.findUnique({ where: { id: account.id }, include: { user: true } }))?.user;
  if (known && !known.removedAt) return { actor: actorOf(known), how: "known" };
  const bind = async (userId: string, how: Arrival["how"]): Promise<Arrival> => {
    await tx.account.create({ data: { ...account, userId } });
    return { actor: actorOf(await tx.user.update({ where: { id: userId }, data: { emailVerified: true } })), how };
  };

  const user = known ?? (await tx.user.findUnique({ where: { email: identity.email } }));
  if (user && !user.removedAt) {
    // An address may be given to somebody else, who must not come into the account of its first owner.
    if (await tx.account.count({ where: { userId: user.id, providerId } })) throw signInRefusal("other-identity");
    return bind(user.id, "linked");
  }
  const joiner = { name: await freeName(tx, identity), email: user?.email ?? identity.email };
  if (linkId !== undefined) {
    const link = await takeLink(tx, linkId);
    return bind(await addPerson(tx, link, joiner), link.kind === "first-lead" ? link.kind : "invitation");
  }
  if (user) throw signInRefusal("removed");
  if (!(await hasLead(tx))) throw signInRefusal("no-lead");
  // A provider such as Google vouches for the whole world.
  if (settings.domains.length + settings.groups.length === 0) throw signInRefusal("not-invited");
  return bind(await addPerson(tx, { kind: "invitation", role: settings.newcomerRole }, joiner), "joined");
}

function unlessRefused(error: unknown): null {
  if (error instanceof TiebreakError) return null;
  throw error;
}

/** The account of somebody whom the provider has signed in: the one they used before, one with their address, or a new one. */
export async function accountFor(
  db: Database,
  identity: Identity,
  settings: ProviderSettings,
  linkId?: string,
): Promise<Arrival> {
  const attempt = (): Promise<Arrival | null> =>
    unlessTaken(db.$transaction((tx) => arrive(tx, identity, settings, linkId)));
  // Whoever lost a race finds the winner's rows the second time. The first time, on PostgreSQL, they may have seen only
  // some of them, and so be refused for any reason.
  const arrival = (await attempt().catch(unlessRefused)) ?? (await attempt());
  if (!arrival) throw signInRefusal("taken");
  return arrival;
}
