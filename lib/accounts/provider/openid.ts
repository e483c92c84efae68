import * as client from "openid-client";
import { errorCode, errorMessage, type TiebreakError } from "../../contract/error.ts";
import { isObject } from "../../contract/verdict.ts";
import { log } from "../../log/log.ts";
import { lacksClaims, type Claims } from "./identity.ts";
import { signInRefusal } from "./refusal.ts";
import type { ProviderSettings } from "./settings.ts";

const TIMEOUT_SECONDS = 10;
/** A provider's endpoints seldom move, and no restart should be needed when they do. */
const DISCOVERY_KEPT_MS = 60 * 60_000;

/** What ties the provider's answer to one request. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

/** The library's messages are general, and its causes exact. None of these fields holds a token. */
function causeOf(error: unknown): string {
  if (error instanceof client.WWWAuthenticateChallengeError)
    return `status ${error.status}; check the client's id and secret`;
  if (error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError)
    return [error.error, error.error_description].filter(Boolean).join(": ").slice(0, 300);
  const cause = error instanceof Error ? error.cause : undefined;
  if (cause instanceof Response) return `${errorMessage(error)}: ${cause.status}`;
  if (isObject(cause) && cause.attribute === "issuer" && isObject(cause.body))
    return `the provider calls itself ${String(cause.body.issuer)}; set TIEBREAK_OIDC_ISSUER to that`;
  return (errorMessage(error) || (errorCode(error) ?? "")) + (cause instanceof Error ? `: ${causeOf(cause)}` : "");
}

function explained(error: unknown): TiebreakError {
  if (error instanceof client.AuthorizationResponseError && error.error === "access_denied")
    return signInRefusal("denied");
  if (error instanceof client.ResponseBodyError && error.error === "invalid_grant")
    return signInRefusal("code-refused");
  log.error("sign-in provider failed", { cause: causeOf(error) });
  return signInRefusal("provider-failed");
}

function discover({ issuer, clientId, clientSecret, clientAuth }: ProviderSettings): Promise<client.Configuration> {
  const withSecret = clientAuth === "post" ? client.ClientSecretPost : client.ClientSecretBasic;
  return client.discovery(issuer, clientId, undefined, clientSecret ? withSecret(clientSecret) : client.None(), {
    timeout: TIMEOUT_SECONDS,
    // The settings allow http for this machine only.
    execute: issuer.protocol === "http:" ? [client.allowInsecureRequests] : [],
  });
}

/** The code flow of OpenID Connect, with PKCE. The provider is looked up when needed, so a server starts without it. */
export class OpenId {
  #known: { configuration: Promise<client.Configuration>; until: number } | null = null;

  constructor(private readonly settings: ProviderSettings) {}

  async configuration(): Promise<client.Configuration> {
    if (!this.#known || this.#known.until < Date.now()) {
      const configuration = discover(this.settings).catch((error: unknown) => {
        this.#known = null;
        throw explained(error);
      });
      this.#known = { configuration, until: Date.now() + DISCOVERY_KEPT_MS };
    }
    return this.#known.configuration;
  }

  /** With `asksAgain`, the provider does not go by the account that it remembers. */
  async challenge(redirectUri: string, asksAgain: boolean): Promise<{ url: string; challenge: Challenge }> {
    const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: redirectUri,
      scope: this.settings.scopes,
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(asksAgain && { prompt: "login" }),
    });
    return { url: url.href, challenge: { state, nonce, verifier, redirectUri } };
  }

  /** Trades the code in the provider's answer for the ID token's claims, and the user info if those are too few. */
  async claims(answer: URLSearchParams, { state, nonce, verifier, redirectUri }: Challenge): Promise<Claims[]> {
    const configuration = await this.configuration();
    try {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await client.authorizationCodeGrant(configuration, new URL(`${redirectUri}?${answer}`), checks);
      const claims = tokens.claims()!;
      if (!lacksClaims(claims, this.settings) || !configuration.serverMetadata().userinfo_endpoint) return [claims];
      return [claims, await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)];
    } catch (error) {
      throw explained(error);
    }
  }
}
