import * as z from "zod";
import { invite, listInvitations, resetLink, revokeInvitation } from "../../accounts/links.ts";
import { listPeople, personOf, removePerson, setRole } from "../../accounts/people.ts";
import { requireTeam } from "../../accounts/team.ts";
import { originOf } from "../origin.ts";
import { route } from "../route.ts";
import { invitationSchema, newLinkSchema, peopleSchema, personSchema, roleSchema } from "../schemas/account.ts";
import { OK, okSchema } from "../schemas/ok.ts";

/** Without a public URL, a link names the host by which the lead came. */
export const peopleRoutes = [
  route({
    method: "GET",
    path: "/people",
    summary: "The team, and the invitations not yet used",
    access: "lead",
    response: peopleSchema,
    handle: async ({ runtime: { db } }) => ({ people: await listPeople(db), invitations: await listInvitations(db) }),
  }),
  route({
    method: "POST",
    path: "/invitations",
    summary: "Make an invitation link",
    access: "lead",
    body: invitationSchema,
    response: newLinkSchema,
    handle: async ({ runtime, team, actor, request, body, record }) => {
      const link = await invite(runtime.db, originOf(requireTeam(team), request), actor, body);
      await record({ type: "invitation.made", ...body });
      return link;
    },
  }),
  route({
    method: "DELETE",
    path: "/invitations/:link",
    summary: "Withdraw an invitation",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime: { db }, params, record }) => {
      const { role, label } = (await listInvitations(db)).find(({ id }) => id === params.link) ?? {};
      await revokeInvitation(db, params.link);
      await record({ type: "invitation.withdrawn", role, label });
      return OK;
    },
  }),
  route({
    method: "POST",
    path: "/people/:person/reset",
    summary: "Make a link that resets a password",
    access: "lead",
    response: newLinkSchema.extend({ name: z.string() }),
    handle: async ({ runtime, team, actor, request, params, record }) => {
      const link = await resetLink(
        runtime.db,
        originOf(requireTeam(team).requirePasswords(), request),
        params.person,
        actor,
      );
      await record({ type: "reset-link.made", person: { id: params.person, name: link.name } });
      return link;
    },
  }),
  route({
    method: "PUT",
    path: "/people/:person/role",
    summary: "Change a person's role",
    access: "lead",
    body: z.object({ role: roleSchema }),
    response: personSchema,
    handle: async ({ runtime: { db, changes }, actor, params, body: { role } }) => {
      const { id, name, role: before } = await personOf(db, params.person);
      const person = await setRole(db, actor, id, role);
      const event = { type: "role.changed", person: { id, name }, role } as const;
      if (role !== before) await changes.publish({ actor, batchId: null, events: [event] });
      return person;
    },
  }),
  route({
    method: "DELETE",
    path: "/people/:person",
    summary: "Remove a person; their votes stay",
    access: "lead",
    response: personSchema,
    handle: async ({ runtime: { db, changes }, actor, params }) => {
      const person = await removePerson(db, actor, params.person);
      const event = { type: "person.removed", person: { id: person.id, name: person.name } } as const;
      await changes.publish({ actor, batchId: null, events: [event] });
      return person;
    },
  }),
];
