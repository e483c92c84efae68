import type { Actor } from "../../accounts/actor.ts";
import { redeemLink } from "../../accounts/join.ts";
import { findLink } from "../../accounts/links.ts";
import { requireTeam, type Cookies } from "../../accounts/team.ts";
import { json } from "../responses.ts";
import { route } from "../route.ts";
import { joinSchema, linkSchema, meSchema, passwordChangeSchema, signInSchema, type Me } from "../schemas/account.ts";
import { OK, okSchema } from "../schemas/ok.ts";

function me(team: boolean, actor: Actor | null): Me {
  return { team, user: actor && { id: actor.id, name: actor.name, role: actor.role } };
}

function withCookies(value: unknown, cookies: Cookies): Response {
  const response = json(value);
  for (const cookie of cookies) response.headers.append("Set-Cookie", cookie);
  return response;
}

export const sessionRoutes = [
  route({
    method: "GET",
    path: "/me",
    summary: "Who is signed in, if anybody",
    access: "anyone",
    response: meSchema,
    handle: async ({ team, actor, request }) => me(team !== null, team ? await team.identify(request.headers) : actor),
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
      return withCookies(me(true, actor), cookies);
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
      return withCookies(OK, cookies);
    },
  }),
  route({
    method: "PUT",
    path: "/me/password",
    summary: "Change one's password; ends one's other sign-ins",
    access: "reviewer",
    body: passwordChangeSchema,
    response: okSchema,
    handle: async ({ team, actor, request, body, record }) => {
      const cookies = await requireTeam(team).changePassword(actor, request.headers, body.current, body.password);
      await record({ type: "password.changed" });
      return withCookies(OK, cookies);
    },
  }),
  route({
    method: "GET",
    path: "/links/:secret",
    summary: "What a one-time link is for; looking does not use it up",
    access: "anyone",
    response: linkSchema,
    handle: async ({ runtime, team, params }) => {
      requireTeam(team);
      const { kind, role, label } = await findLink(runtime.db, params.secret);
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
      const accounts = requireTeam(team);
      const link = await findLink(db, params.secret);
      const { actor, cookies } = await accounts.signIn(await redeemLink(db, link, body), body.password);
      await changes.publish({
        actor,
        batchId: null,
        events: [{ type: "link.used", kind: link.kind, role: actor.role }],
      });
      return withCookies(me(true, actor), cookies);
    },
  }),
];
