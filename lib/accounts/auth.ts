import type { Auth, BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { LIMITS } from "../contract/limits.ts";
import type { Database } from "../db/database.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { signingSecret } from "./secret.ts";

const DAY_SECONDS = 24 * 60 * 60;

/** better-auth's own HTTP handler is never mounted: of all that it can do, only what `Team` calls is reachable. */
export async function createAuth(db: Database, publicUrl: string | null): Promise<Auth> {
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
    telemetry: { enabled: false },
    logger: { level: "error" },
  });
}
