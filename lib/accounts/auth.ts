import type { Auth, BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import * as z from "zod";
import { LIMITS } from "../contract/limits.ts";
import type { Database } from "../db/database.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { signingSecret } from "./secret.ts";

const DAY_SECONDS = 24 * 60 * 60;

/** For somebody who has proved who they are by other means than a password. */
const beginSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = (await internalAdapter.findUserById(call.body.userId))!;
    await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
  },
);

export type TeamAuth = Auth & { api: { beginSession: typeof beginSession } };

/** better-auth's own HTTP handler is never mounted: of all that it can do, only what `Team` calls is reachable. */
export async function createAuth(db: Database, publicUrl: string | null): Promise<TeamAuth> {
  // The environment would overrule the option below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  return betterAuth<BetterAuthOptions>({
    // Only its scheme matters here: with https, the cookie is sent over TLS alone.
    baseURL: publicUrl ?? "http://localhost",
    secret: await signingSecret(db),
    // The provider decides on features that these tables do not use, so one value serves both databases.
    database: prismaAdapter(db, { provider: "sqlite" }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: LIMITS.shortestPassword,
      maxPasswordLength: LIMITS.longestPassword,
      password: { hash: hashPassword, verify: verifyPassword },
    },
    session: { expiresIn: LIMITS.signInDays * DAY_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: "tiebreak", ipAddress: { disableIpTracking: true } },
    plugins: [{ id: "tiebreak", endpoints: { beginSession } }],
    telemetry: { enabled: false },
    logger: { level: "error" },
  }) as TeamAuth;
}
