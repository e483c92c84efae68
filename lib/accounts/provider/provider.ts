import { errorCode } from "../../contract/error.ts";
import { isSignInFailure, ownPage, type SignInFailure } from "../../contract/sign-in-failures.ts";
import type { Database } from "../../db/database.ts";
import { log } from "../../log/log.ts";
import { findLink } from "../links.ts";
import { signingSecret } from "../secret.ts";
import { accountFor, type Arrival } from "./account-for.ts";
import { attemptCookie, attemptIn, spentCookie } from "./attempt-cookie.ts";
import { allowedIdentity, emailIn } from "./identity.ts";
import { OpenId } from "./openid.ts";
import { signInRefusal } from "./refusal.ts";
import type { ProviderSettings } from "./settings.ts";

interface Departure {
  next?: string;
  /** The secret of an invitation, or of the first lead's link. */
  link?: string;
  again?: boolean;
}

type Outcome = { next: string; cookies: string[] } & ({ arrival: Arrival } | { failure: SignInFailure });

/**
 * Sign-in through an OpenID Connect provider, up to knowing whose account it is. better-auth's own would make and link
 * accounts by its rules, which know nothing of invitations, unique names or removed people.
 */
export class Provider {
  readonly #openId: OpenId;

  constructor(
    private readonly db: Database,
    readonly settings: ProviderSettings,
  ) {
    this.#openId = new OpenId(settings);
    // So that a wrong address is in the log before anybody tries it.
    this.#openId.configuration().catch(() => undefined);
  }

  /** Where to send the browser, and the cookie with which it must come back. */
  async begin(redirectUri: string, { next, link, again = false }: Departure): Promise<{ url: string; cookie: string }> {
    const invitation = link === undefined ? undefined : await findLink(this.db, link);
    const { url, challenge } = await this.#openId.challenge(redirectUri, again);
    const attempt = { ...challenge, next: ownPage(next), link: invitation?.id };
    return { url, cookie: await attemptCookie(attempt, await signingSecret(this.db)) };
  }

  /** Takes the request with which the provider sent the browser back. */
  async finish({ url, headers }: Request): Promise<Outcome> {
    const answer = new URL(url).searchParams;
    const attempt = await attemptIn(headers, answer.get("state") ?? "", await signingSecret(this.db));
    const back = { next: attempt?.next ?? "/", cookies: attempt ? [spentCookie(attempt)] : [] };
    let account: string | undefined;
    try {
      if (!attempt) throw signInRefusal("wrong-state");
      const claims = await this.#openId.claims(answer, attempt);
      account = emailIn(claims, this.settings).email;
      const identity = allowedIdentity(claims, this.settings);
      return { ...back, arrival: await accountFor(this.db, identity, this.settings, attempt.link) };
    } catch (error) {
      const failure = errorCode(error);
      if (!isSignInFailure(failure)) throw error;
      log.warn("sign-in failed", { way: "provider", reason: failure, account });
      return { ...back, failure };
    }
  }
}
