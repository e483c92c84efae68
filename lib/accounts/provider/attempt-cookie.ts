import { parseCookies } from "better-auth/cookies";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import { LIMITS } from "../../contract/limits.ts";
import type { Challenge } from "./openid.ts";

/** A sign-in that has gone to the provider. It is kept in the browser, so any server can finish it. */
interface Attempt extends Challenge {
  /** The page to come back to. */
  next: string;
  /** The id of the invitation that is being used. */
  link?: string;
}

const LIFE_SECONDS = LIMITS.providerSignInMinutes * 60;

/** One for each attempt, since several tabs may be signing in. */
function nameOf(state: string): string {
  return `tiebreak.sign-in.${state.slice(0, 8)}`;
}

function cookie({ state, redirectUri }: Attempt, value: string, seconds: number): string {
  const { pathname, protocol } = new URL(redirectUri);
  const secure = protocol === "https:" ? "; Secure" : "";
  return `${nameOf(state)}=${value}; Max-Age=${seconds}; Path=${pathname}; HttpOnly; SameSite=Lax${secure}`;
}

export async function attemptCookie(attempt: Attempt, key: string): Promise<string> {
  const data = JSON.stringify({ ...attempt, until: Date.now() + LIFE_SECONDS * 1000 });
  return cookie(attempt, await symmetricEncrypt({ key, data }), LIFE_SECONDS);
}

export function spentCookie(attempt: Attempt): string {
  return cookie(attempt, "", 0);
}

/** Null unless this browser began an attempt with this state, and lately. */
export async function attemptIn(headers: Headers, state: string, key: string): Promise<Attempt | null> {
  const data = parseCookies(headers.get("cookie") ?? "").get(nameOf(state));
  const text = data && (await symmetricDecrypt({ key, data }).catch(() => null));
  const attempt = text ? (JSON.parse(text) as Attempt & { until: number }) : null;
  return attempt?.state === state && attempt.until > Date.now() ? attempt : null;
}
