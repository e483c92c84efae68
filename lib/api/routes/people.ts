import * as z from "zod";
import { invite, listInvitations, resetLink, revokeInvitation } from "../../accounts/links.ts";
import { listPeople, removePerson, setRole } from "../../accounts/people.ts";
import { requireTeam, type Team } from "../../accounts/team.ts";
import { route } from "../route.ts";
import { invitationSchema, newLinkSchema, peopleSchema, personSchema, roleSchema } from "../schemas/account.ts";
import { OK, okSchema } from "../schemas/ok.ts";

/** Without a public URL, a link names the host by which the lead came. */
function originFor(team: Team | null, request: Request): string {
  return requireTeam(team).publicUrl ?? `http://${request.headers.get("host") ?? new URL(request.url).host}`;
}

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
    audit: ({ body }, { id }) => ({ ...body, link: id }),
    handle: ({ runtime, team, actor, request, body }) => invite(runtime.db, originFor(team, request), actor, body),
  }),
  route({
    method: "DELETE",
    path: "/invitations/:link",
    summary: "Withdraw an invitation",
    access: "lead",
    response: okSchema,
    handle: ({ runtime, params }) => revokeInvitation(runtime.db, params.link).then(() => OK),
  }),
  route({
    method: "POST",
    path: "/people/:person/reset",
    summary: "Make a link that resets a password",
    access: "lead",
    response: newLinkSchema.extend({ name: z.string() }),
    audit: (_input, { id, name }) => ({ person: name, link: id }),
    handle: ({ runtime, team, actor, request, params }) =>
      resetLink(runtime.db, originFor(team, request), params.person, actor),
  }),
  route({
    method: "PUT",
    path: "/people/:person/role",
    summary: "Change a person's role",
    access: "lead",
    body: z.object({ role: roleSchema }),
    response: personSchema,
    audit: (_input, { name, role }) => ({ person: name, role }),
    handle: ({ runtime, actor, params, body }) => setRole(runtime.db, actor, params.person, body.role),
  }),
  route({
    method: "DELETE",
    path: "/people/:person",
    summary: "Remove a person; their votes stay",
    access: "lead",
    response: personSchema,
    audit: (_input, { name, email }) => ({ person: name, email }),
    handle: ({ runtime, actor, params }) => removePerson(runtime.db, actor, params.person),
  }),
];
