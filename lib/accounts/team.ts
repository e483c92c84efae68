import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import { gathered } from "../db/gathered.ts";
import { actorOf, type Actor } from "./actor.ts";
import type { TeamAuth } from "./auth.ts";
import { limitAttempts } from "./passwords.ts";
import type { Provider } from "./provider/provider.ts";
import type { ProviderSettings } from "./provider/settings.ts";
import { actorsOfSessions } from "./sessions.ts";
import { actorsOfTokens } from "./tokens.ts";

const COOKIES_REMEMBERED = 10_000;

/** The `Set-Cookie` headers that begin or end a sign-in. */
export type Cookies = string[];

function explainWrongPassword(message: string): (error: unknown) => never {
  return (error) => {
    const isRefusal = error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500;
    throw isRefusal ? new TiebreakError("unauthenticated", "wrong-password", message) : error;
  };
}

/** Who is signed in to a server that has accounts. */
export class Team {
  /**
   * The session that a cookie was found to name, since checking its signature costs more than the rest of a vote.
   * Whether that session still stands is asked of the database every time.
   */
  readonly #sessions = new Map<string, string>();
  readonly #actorOfSession = gathered((ids: string[]) => actorsOfSessions(this.db, ids));
  readonly #actorOfToken = gathered((secrets: string[]) => actorsOfTokens(this.db, secrets));

  private constructor(
    private readonly db: Database,
    private readonly auth: TeamAuth,
    /** The origin at which people reach the server, if it is behind a proxy. */
    readonly publicUrl: string | null,
    readonly provider: Provider | null,
  ) {}

  static async start(
    db: Database,
    publicUrl: string | null = null,
    settings: ProviderSettings | null = null,
  ): Promise<Team> {
    const { createAuth } = await import("./auth.ts");
    const provider = settings && new (await import("./provider/provider.ts")).Provider(db, settings);
    return new Team(db, await createAuth(db, publicUrl), publicUrl, provider);
  }

  requireProvider(): Provider {
    if (this.provider) return this.provider;
    throw new TiebreakError("conflict", "no-provider", "this server has no sign-in provider; see TIEBREAK_OIDC_ISSUER");
  }

  requirePasswords(): this {
    if (this.provider?.settings.passwords !== false) return this;
    const message = `passwords are switched off on this server; sign in with ${this.provider.settings.name}`;
    throw new TiebreakError("forbidden", "passwords-off", message);
  }

  /** The owner of a request's API token or cookie, or null. */
  async identify(headers: Headers): Promise<Actor | null> {
    const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    if (token) return this.#actorOfToken(token);
    const id = await this.#sessionOf(headers);
    return id ? this.#actorOfSession(id) : null;
  }

  async signIn(email: string, password: string): Promise<{ actor: Actor; cookies: Cookies }> {
    this.requirePasswords();
    const { headers, response } = await limitAttempts(this.db, email, () =>
      this.auth.api
        .signInEmail({ body: { email, password }, returnHeaders: true })
        .catch(explainWrongPassword("the email address or the password is wrong")),
    );
    await this.#forgetEndedSessions(response.user.id);
    const user = await this.db.user.findUniqueOrThrow({ where: { id: response.user.id } });
    return { actor: actorOf(user), cookies: headers.getSetCookie() };
  }

  /** For somebody whom the provider has signed in. */
  async beginSession(userId: string): Promise<Cookies> {
    await this.#forgetEndedSessions(userId);
    return (await this.auth.api.beginSession({ body: { userId }, returnHeaders: true })).headers.getSetCookie();
  }

  async signOut(headers: Headers): Promise<Cookies> {
    return (await this.auth.api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
  }

  /** Ends the person's other sign-ins, and any link that would reset the password. */
  async changePassword(actor: Actor, headers: Headers, currentPassword: string, newPassword: string): Promise<Cookies> {
    this.requirePasswords();
    if (actor.token) throw new TiebreakError("forbidden", "needs-sign-in", "an API token cannot change a password");
    const { email } = await this.db.user.findUniqueOrThrow({ where: { id: actor.id } });
    const body = { currentPassword, newPassword, revokeOtherSessions: true };
    const changed = await limitAttempts(this.db, email, () =>
      this.auth.api
        .changePassword({ body, headers, returnHeaders: true })
        .catch(explainWrongPassword("the current password is wrong")),
    );
    await this.db.link.deleteMany({ where: { userId: actor.id } });
    return changed.headers.getSetCookie();
  }

  async #forgetEndedSessions(userId: string): Promise<void> {
    await this.db.session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
  }

  async #sessionOf(headers: Headers): Promise<string | undefined> {
    const cookie = headers.get("cookie");
    if (!cookie) return undefined;
    if (!this.#sessions.has(cookie)) {
      const found = await this.auth.api.getSession({ headers });
      if (this.#sessions.size >= COOKIES_REMEMBERED) this.#sessions.clear();
      if (found) this.#sessions.set(cookie, found.session.id);
    }
    return this.#sessions.get(cookie);
  }
}

export function requireTeam(team: Team | null): Team {
  if (!team) throw new TiebreakError("conflict", "needs-team", "this server has no accounts; start it with --team");
  return team;
}
