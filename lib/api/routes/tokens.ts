import * as z from "zod";
import { requireTeam } from "../../accounts/team.ts";
import { createToken, listTokens, revokeToken } from "../../accounts/tokens.ts";
import { route } from "../route.ts";
import { nameSchema, newTokenSchema, tokenRequestSchema, tokensSchema } from "../schemas/account.ts";

const namedSchema = z.object({ name: nameSchema });

export const tokenRoutes = [
  route({
    method: "GET",
    path: "/tokens",
    summary: "One's API tokens; for a lead, everybody's",
    access: "reviewer",
    response: tokensSchema,
    handle: async ({ runtime, actor }) => ({ tokens: await listTokens(runtime.db, actor) }),
  }),
  route({
    method: "POST",
    path: "/tokens",
    summary: "Make an API token; sent as `Authorization: Bearer`, it acts as its owner, or as a pipeline",
    access: "reviewer",
    body: tokenRequestSchema,
    response: newTokenSchema,
    handle: async ({ runtime, team, actor, body: { name, folder }, record }) => {
      requireTeam(team);
      const token = await createToken(runtime.db, actor, name, folder);
      await record({ type: "token.made", name, folder });
      return token;
    },
  }),
  route({
    method: "DELETE",
    path: "/tokens/:token",
    summary: "Revoke an API token",
    access: "reviewer",
    response: namedSchema,
    handle: async ({ runtime, actor, params, record }) => {
      const { name } = await revokeToken(runtime.db, actor, params.token);
      await record({ type: "token.revoked", name });
      return { name };
    },
  }),
];
