import type { Actor } from "../../accounts/actor.ts";
import { redeemLink } from "../../accounts/join.ts";
import { findLink } from "../../accounts/links.ts";
import { hasPassword } from "../../accounts/passwords.ts";
import { requireTeam, type Team } from "../../accounts/team.ts";
import type { Database } from "../../db/database.ts";
import { json } from "../responses.ts";
import { route } from "../route.ts";
import { joinSchema, linkSchema, meSchema, passwordChangeSchema, signInSchema, type Me } from "../schemas/account.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { withCookies } from "../with-cookies.ts";

async function me(db: Database, team: Team | null, actor: Actor | null): Promise<Me> {
  const user = actor && { id: actor.id, name: actor.name, role: actor.role };
  if (!team?.provider) return { team: team !== null, user };
  const { name, passwords } = team.provider.settings;
  const provider = { name, passwords, hasPassword: passwords && user !== null && (await hasPassword(db, user.id)) };
  return { team: true, user, provider };
}

export const sessionRoutes = [
  route({
    method: "GET",
    path: "/me",
    summary: "Who is signed in, if anybody",
    access: "anyone",
    response: meSchema,
    handle: async ({ runtime, team, actor, request }) =>
      me(runtime.db, team, team ? await team.identify(request.headers) : actor),
  }),
  route({
    method: "POST",
    path: "/session",
    summary: "Sign in; sets a cookie",
    access: "anyone",
    body: signInSchema,
    response: meSchema,
    handle: async ({ runtime, team, body }) => {
      const { actor, cookies } = await requireTeam(team).signIn(body.email, body.password);
      await runtime.changes.record({ actor, batchId: null, events: [{ type: "session.begun" }] });
      return withCookies(json(await me(runtime.db, team, actor)), cookies);
    },
  }),
  route({
    method: "DELETE",
    path: "/session",
    summary: "Sign out",
    access: "reviewer",
    response: okSchema,
    handle: async ({ team, actor, request, record }) => {
      const cookies = await requireTeam(team).signOut(request.headers);
      // A token has no sign-in to end.
      if (!actor.token) await record({ type: "session.ended" });
      return withCookies(json(OK), cookies);
    },
  }),
  route({
    method: "PUT",
    path: "/me/password",
    summary: "Change one's password; ends one's other sign-ins and any reset link",
    access: "reviewer",
    body: passwordChangeSchema,
    response: okSchema,
    handle: async ({ team, actor, request, body, record }) => {
      const cookies = await requireTeam(team).changePassword(actor, request.headers, body.current, body.password);
      await record({ type: "password.changed" });
      return withCookies(json(OK), cookies);
    },
  }),
  route({
    method: "GET",
    path: "/links/:secret",
    summary: "What a one-time link is for; looking does not use it up",
    access: "anyone",
    response: linkSchema,
    handle: async ({ runtime, team, params }) => {
      const accounts = requireTeam(team);
      const { kind, role, label } = await findLink(runtime.db, params.secret);
      if (kind === "reset") accounts.requirePasswords();
      return { kind, role, label };
    },
  }),
  route({
    method: "POST",
    path: "/links/:secret",
    summary: "Use a one-time link to join or to set a new password; signs in",
    access: "anyone",
    body: joinSchema,
    response: meSchema,
    handle: async ({ runtime: { db, changes }, team, params, body }) => {
      const accounts = requireTeam(team).requirePasswords();
      const link = await findLink(db, params.secret);
      const { actor, cookies } = await accounts.signIn(await redeemLink(db, link, body), body.password);
      await changes.publish({
        actor,
        batchId: null,
        events: [{ type: "link.used", kind: link.kind, role: actor.role }],
      });
      return withCookies(json(await me(db, team, actor)), cookies);
    },
  }),
];
