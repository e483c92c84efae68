import type { Arrival } from "../../accounts/provider/account-for.ts";
import { requireTeam } from "../../accounts/team.ts";
import { API_ROOT } from "../../contract/api-root.ts";
import { SIGN_IN_FAILED_PAGE } from "../../contract/sign-in-failures.ts";
import type { ReviewEvent } from "../../review/review-event.ts";
import { originOf } from "../origin.ts";
import { json } from "../responses.ts";
import { route } from "../route.ts";
import { departureSchema, providerUrlSchema } from "../schemas/account.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { withCookies } from "../with-cookies.ts";

const CALLBACK = "/session/provider/callback";

function redirect(page: string, isOk: boolean, cookies: string[]): Response {
  const response = withCookies(json(isOk ? OK : { ok: false }, 303), cookies);
  response.headers.set("Location", page);
  return response;
}

function eventOf({ how, actor: { role } }: Arrival): ReviewEvent {
  if (how === "known") return { type: "session.begun" };
  if (how === "linked") return { type: "provider.linked" };
  return how === "joined" ? { type: "provider.joined", role } : { type: "link.used", kind: how, role };
}

export const providerRoutes = [
  route({
    method: "POST",
    path: "/session/provider",
    summary: "Begin a sign-in through the OpenID Connect provider; sets a cookie, and says where to send the browser",
    access: "anyone",
    body: departureSchema,
    response: providerUrlSchema,
    handle: async ({ team, request, body }) => {
      const provider = requireTeam(team).requireProvider();
      const { url, cookie } = await provider.begin(originOf(team, request) + API_ROOT + CALLBACK, body);
      return withCookies(json({ url }), [cookie]);
    },
  }),
  route({
    method: "GET",
    path: CALLBACK,
    summary: "Where the provider sends the browser back; answers 303, to the page asked for or to one with the refusal",
    access: "anyone",
    response: okSchema,
    redirects: true,
    handle: async ({ runtime, team, request }) => {
      const accounts = requireTeam(team);
      const { next, cookies, ...outcome } = await accounts.requireProvider().finish(request);
      if ("failure" in outcome) {
        const query = new URLSearchParams({ reason: outcome.failure, next });
        return redirect(`${SIGN_IN_FAILED_PAGE}?${query}`, false, cookies);
      }
      const { actor } = outcome.arrival;
      await runtime.changes.publish({ actor, batchId: null, events: [eventOf(outcome.arrival)] });
      return redirect(next, true, [...cookies, ...(await accounts.beginSession(actor.id))]);
    },
  }),
];
