import { isObject } from "../../contract/verdict.ts";
import { signInRefusal } from "./refusal.ts";
import type { ProviderSettings } from "./settings.ts";

export type Claims = Record<string, unknown>;

/** Somebody for whom the provider vouches, and whom the settings allow. */
export interface Identity {
  issuer: string;
  subject: string;
  /** Verified, and in lower case. */
  email: string;
  name: string;
}

/** A name with dots is one claim, as Auth0's are, or else a path, as Keycloak's `realm_access.roles` is. */
function claimAt(claims: Claims, name: string): unknown {
  return (
    claims[name] ?? name.split(".").reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : undefined), claims)
  );
}

/** Many providers keep the ID token short, and give the rest at their user info endpoint. */
export function lacksClaims(claims: Claims, { verifiedClaim, groups, groupsClaim }: ProviderSettings): boolean {
  const wanted = ["email", "name", verifiedClaim, ...(groups.length > 0 ? [groupsClaim] : [])];
  return wanted.some((name) => claimAt(claims, name) === undefined);
}

/** The word that an address is verified counts only beside that very address. */
export function emailIn(
  sources: Claims[],
  { verifiedClaim }: ProviderSettings,
): { email?: string; isVerified: boolean } {
  const withEmail = sources.filter(({ email }) => typeof email === "string" && /^[^\s@]+@[^\s@]+$/.test(email));
  // Amazon Cognito sends a string.
  const verified = withEmail.find((claims) => [true, "true"].includes(claimAt(claims, verifiedClaim) as string));
  const email = (verified ?? withEmail[0])?.email as string | undefined;
  // Only A to Z, since the Kelvin sign would else become the k of another person's address.
  return { email: email?.replace(/[A-Z]/g, (letter) => letter.toLowerCase()), isVerified: verified !== undefined };
}

/** `sources` are the ID token's claims, and then the user info. */
export function allowedIdentity(sources: Claims[], settings: ProviderSettings): Identity {
  const { domains, groups, groupsClaim } = settings;
  const { email, isVerified } = emailIn(sources, settings);
  if (email === undefined) throw signInRefusal("no-email");
  if (!isVerified) throw signInRefusal("unverified-email");
  const [local, domain] = email.split("@") as [string, string];
  if (domains.length > 0 && !domains.includes("*") && !domains.includes(domain)) throw signInRefusal("wrong-domain");
  const own = sources.flatMap((claims) => claimAt(claims, groupsClaim));
  if (groups.length > 0 && !groups.some((group) => own.includes(group))) throw signInRefusal("wrong-group");
  const name = sources
    .map((claims) => claims.name)
    .find((each) => typeof each === "string" && /[\p{L}\p{N}]/u.test(each));
  return { issuer: String(sources[0]!.iss), subject: String(sources[0]!.sub), email, name: String(name ?? local) };
}
