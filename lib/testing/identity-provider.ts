import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CALLBACK = "/api/v1/session/provider/callback";

const CLIENT = { client_id: "tiebreak", client_secret: "the client's secret, with + and %" };
const SCOPES = { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] };

/** The provider's own pages load a font from elsewhere. */
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Login <input name="login"></label><button>Continue</button>
<button name="cancel" value="1">Cancel</button></form>`;

/**
 * A real OpenID Connect provider on this machine. `people` has each login's claims, which by default are a verified
 * `<login>@example.com`. Like many providers, it keeps them out of the ID token. It answers 503 until `register`.
 */
export async function startIdentityProvider() {
  const people = {};
  let provider: Provider;
  const server = createServer(async (request, response) => {
    if (!provider) return void response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    if (request.method === "GET") return void response.writeHead(200, { "Content-Type": "text/html" }).end(LOGIN_PAGE);
    const form = new URLSearchParams(await text(request));
    const result = form.has("cancel") ? { error: "access_denied" } : { login: { accountId: form.get("login") } };
    await provider.interactionFinished(request, response, result);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  // To a browser this is another site than 127.0.0.1, as a real provider is.
  const issuer = `http://localhost:${server.address().port}`;
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });

  return {
    issuer,
    people,
    env: {
      TIEBREAK_OIDC_ISSUER: issuer,
      TIEBREAK_OIDC_CLIENT_ID: CLIENT.client_id,
      TIEBREAK_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      TIEBREAK_OIDC_NAME: "Example",
      TIEBREAK_OIDC_SCOPES: "email profile groups",
    },
    /** Names the origin of the server that is its client. */
    register(origin: string, { codeSeconds = () => 60 } = {}) {
      provider = new Provider(issuer, {
        clients: [{ ...CLIENT, redirect_uris: [origin + CALLBACK] }],
        claims: SCOPES,
        jwks: { keys: [key] },
        cookies: { keys: [randomUUID()] },
        clockTolerance: 0,
        features: { devInteractions: { enabled: false } },
        ttl: {
          AuthorizationCode: codeSeconds,
          AccessToken: 600,
          IdToken: 600,
          Interaction: 600,
          Session: 600,
          Grant: 600,
        },
        findAccount: (_context, sub) => ({
          accountId: sub,
          claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true, ...people[sub] }),
        }),
        // A company's own applications ask for no consent.
        async loadExistingGrant({ oidc }) {
          const grant = new provider.Grant({ clientId: CLIENT.client_id, accountId: oidc.session.accountId });
          grant.addOIDCScope(["openid", ...Object.keys(SCOPES)].join(" "));
          await grant.save();
          return grant;
        },
      });
    },
    /** Signs in at the provider as a new browser would, and gives the address to which that is sent back. */
    async visit(url: string, login: string) {
      const cookies = new Map();
      while (url.startsWith(`${issuer}/`)) {
        const form = url.includes("/interaction/") && { method: "POST", body: new URLSearchParams({ login }) };
        const headers = { cookie: [...cookies.values()].join("; ") };
        const response = await fetch(url, { redirect: "manual", headers, ...form });
        if (!response.headers.has("location")) throw new Error(await response.text());
        for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
        url = new URL(response.headers.get("location"), url).href;
      }
      return url;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
