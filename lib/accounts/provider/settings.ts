import { TiebreakError } from "../../contract/error.ts";
import { ROLES, type Role } from "../actor.ts";
import { isLoopback } from "../guard.ts";

export interface ProviderSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string | undefined;
  clientAuth: "basic" | "post";
  /** As the button calls it. */
  name: string;
  scopes: string;
  /** In lower case; `*` is any. With neither domains nor groups, a newcomer needs an invitation. */
  domains: string[];
  groups: string[];
  groupsClaim: string;
  verifiedClaim: string;
  newcomerRole: Role;
  /** Whether passwords work beside the provider. */
  passwords: boolean;
}

type Environment = Record<string, string | undefined>;

const PREFIX = "TIEBREAK_OIDC_";
const NAMES = [
  "ISSUER",
  "CLIENT_ID",
  "CLIENT_SECRET",
  "CLIENT_AUTH",
  "NAME",
  "SCOPES",
  "DOMAINS",
  "GROUPS",
  "GROUPS_CLAIM",
  "VERIFIED_CLAIM",
  "ROLE",
] as const;

function invalid(message: string): TiebreakError {
  return new TiebreakError("invalid", "invalid-sign-in", message);
}

function listOf(text: string = ""): string[] {
  return text.split(",").flatMap((item) => item.trim() || []);
}

function choiceOf<Choice extends string>(name: string, text: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === text.toLowerCase());
  if (!choice) throw invalid(`${PREFIX}${name} is ${choices.join(" or ")}, not ${text}`);
  return choice;
}

function issuerOf(text: string): URL {
  // Providers show the address of their document as often as the issuer's own.
  const url = URL.parse(text.replace(/\/\.well-known\/openid-configuration$/, ""));
  if (url && (url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url.hostname)))) return url;
  throw invalid(`${PREFIX}ISSUER takes an https address, such as https://accounts.example.com, not ${text}`);
}

function domainsOf(text: string = ""): string[] {
  const domains = listOf(text.replace(/[\s;]/g, ",")).map((domain) => domain.toLowerCase().replace(/^@/, ""));
  const odd = domains.find((domain) => !/^(\*|[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*)$/u.test(domain));
  if (odd !== undefined) throw invalid(`${PREFIX}DOMAINS takes domains such as example.com, or *, not ${odd}`);
  return domains;
}

function allowsPasswords(text: string = ""): boolean {
  if (/^(|true|1|yes|on)$/i.test(text.trim())) return true;
  if (/^(false|0|no|off)$/i.test(text.trim())) return false;
  throw invalid(`TIEBREAK_PASSWORDS is on or off, not ${text}`);
}

/** Null where no provider is set. An empty variable counts as unset, since Compose passes them so. */
export function providerSettings(env: Environment, hasTeam: boolean = true): ProviderSettings | null {
  const given = Object.keys(env).filter((name) => name.startsWith(PREFIX) && env[name]?.trim());
  // A mistyped limit would let in those whom it was to keep out.
  const unknown = given.find((name) => !NAMES.some((known) => name === PREFIX + known));
  if (unknown) throw invalid(`${unknown} is no setting; after ${PREFIX} comes one of ${NAMES.join(", ")}`);
  const passwords = allowsPasswords(env.TIEBREAK_PASSWORDS);
  if (given.length === 0) {
    if (passwords) return null;
    throw invalid(`TIEBREAK_PASSWORDS=off needs ${PREFIX}ISSUER, or nobody could sign in`);
  }
  if (!hasTeam) throw invalid(`${given[0]} needs --team: without it, nobody has to sign in`);

  const value = (name: (typeof NAMES)[number]): string | undefined => env[PREFIX + name]?.trim() || undefined;
  const [issuer, clientId] = [value("ISSUER"), value("CLIENT_ID")];
  if (!issuer || !clientId) throw invalid(`${given[0]} is set, but ${PREFIX}${issuer ? "CLIENT_ID" : "ISSUER"} is not`);
  const scopes = listOf((value("SCOPES") ?? "email profile").replace(/\s/g, ","));
  return {
    issuer: issuerOf(issuer),
    clientId,
    clientSecret: value("CLIENT_SECRET"),
    clientAuth: choiceOf("CLIENT_AUTH", value("CLIENT_AUTH") ?? "basic", ["basic", "post"]),
    name: value("NAME") ?? "your company account",
    scopes: [...new Set(["openid", ...scopes])].join(" "),
    domains: domainsOf(value("DOMAINS")),
    groups: listOf(value("GROUPS")),
    groupsClaim: value("GROUPS_CLAIM") ?? "groups",
    verifiedClaim: value("VERIFIED_CLAIM") ?? "email_verified",
    newcomerRole: choiceOf("ROLE", value("ROLE") ?? "reviewer", ROLES),
    passwords,
  };
}
