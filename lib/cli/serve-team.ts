import { COMMAND_LINE, NOBODY } from "../accounts/actor.ts";
import { isLoopback } from "../accounts/guard.ts";
import { firstLeadLink, resetLink } from "../accounts/links.ts";
import { unknownPerson } from "../accounts/people.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Database } from "../db/database.ts";
import { recordAudit } from "../review/audit/audit-recorder.ts";

const SHORTEST_METRICS_TOKEN = 16;

export interface TeamOptions {
  team?: boolean;
  publicUrl?: string;
  resetPassword?: string;
}

function needsTeam(what: string): TiebreakError {
  return new TiebreakError("invalid", "needs-team", `${what} needs --team: without it, nobody has to sign in`);
}

/** Refuses options that would leave a server without accounts open to others, and gives the public origin, if any. */
export function checkTeamOptions(host: string, { team, publicUrl, resetPassword }: TeamOptions): string | null {
  if (!team && !isLoopback(host)) throw needsTeam(`--host ${host}`);
  if (!team && resetPassword !== undefined) throw needsTeam("--reset-password");
  if (publicUrl === undefined) return null;
  if (!team) throw needsTeam("--public-url");
  const url = URL.parse(publicUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    const message = `--public-url takes an address with no path, such as https://review.example.com, not ${publicUrl}`;
    throw new TiebreakError("invalid", "invalid-public-url", message);
  }
  return url.origin;
}

export function checkMetricsToken(given: string | undefined): string | undefined {
  const token = given?.trim() || undefined;
  if (token === undefined || (token.length >= SHORTEST_METRICS_TOKEN && !/\s/.test(token))) return token;
  const message = `TIEBREAK_METRICS_TOKEN needs at least ${SHORTEST_METRICS_TOKEN} characters and no space; \`openssl rand -hex 24\` makes one`;
  throw new TiebreakError("invalid", "invalid-metrics-token", message);
}

/** The lines that give whoever started the server a way in. */
export async function startingLinks(db: Database, origin: string, { resetPassword }: TeamOptions): Promise<string[]> {
  if (resetPassword === undefined) {
    const link = await firstLeadLink(db, origin);
    return link ? [`Open this link to become the first lead. It works once: ${link.url}`] : [];
  }
  const user = await db.user.findUnique({ where: { email: resetPassword.trim().toLowerCase() } });
  if (!user) throw unknownPerson(resetPassword);
  const { name, url } = await resetLink(db, origin, user.id);
  const events = [{ type: "reset-link.made", person: { id: user.id, name } } as const];
  await recordAudit(db.sql, [{ actor: { ...NOBODY, name: COMMAND_LINE }, batchId: null, events }]);
  return [`Open this link to set a new password for ${name}. It works once: ${url}`];
}
