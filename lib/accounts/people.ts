import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import { moveTasksOf } from "../db/tables/tasks.ts";
import type { Actor, Role } from "./actor.ts";
import { BY_PASSWORD } from "./passwords.ts";

interface Person {
  id: string;
  name: string;
  email: string;
  role: Role;
  excluded: boolean;
}

const PERSON_FIELDS = { id: true, name: true, email: true, role: true, excluded: true } as const;

export async function listPeople(db: Database): Promise<Person[]> {
  const people = (await db.user.findMany({ where: { removedAt: null }, select: PERSON_FIELDS })) as Person[];
  return people.sort((x, y) => x.name.localeCompare(y.name));
}

export async function personOf(db: Database, id: string): Promise<Person> {
  const person = await db.user.findFirst({ where: { id, removedAt: null }, select: PERSON_FIELDS });
  if (!person) throw unknownPerson(id);
  return person as Person;
}

export function unknownPerson(who: string): TiebreakError {
  return new TiebreakError("not-found", "unknown-person", `the team has nobody known as ${who}`);
}

/** So a team always keeps a lead. */
function assertOther(actor: Actor, id: string): void {
  if (actor.id === id)
    throw new TiebreakError("conflict", "own-account", "only another lead can do that to your account");
}

export async function setRole(db: Database, actor: Actor, id: string, role: Role): Promise<Person> {
  assertOther(actor, id);
  const person = await personOf(db, id);
  await db.$transaction(async (tx) => {
    await tx.user.update({ where: { id }, data: { role } });
    // A link that they made as a lead would be their way back.
    if (role !== "lead") await tx.link.deleteMany({ where: { createdBy: id } });
  });
  return { ...person, role };
}

/** Ends every way in that the person had, and frees their tasks. Their votes stay, and count unless excluded. */
export async function removePerson(db: Database, actor: Actor, id: string): Promise<Person> {
  assertOther(actor, id);
  const person = await personOf(db, id);
  await db.$transaction(async (tx) => {
    const where = { userId: id };
    await tx.user.update({ where: { id }, data: { removedAt: new Date(), nameKey: null } });
    await tx.session.deleteMany({ where });
    // Who they are at a provider stays known, or under another address they would come back as a newcomer.
    await tx.account.deleteMany({ where: { ...where, providerId: BY_PASSWORD } });
    await tx.apiToken.deleteMany({ where });
    await tx.link.deleteMany({ where: { OR: [where, { createdBy: id }] } });
  });
  await moveTasksOf(db.sql, "drop", id);
  return person;
}
