import type { Team } from "../accounts/team.ts";

/** Where the caller reached the server, for the links that it gives out. */
export function originOf(team: Team | null, request: Request): string {
  return team?.publicUrl ?? `http://${request.headers.get("host") ?? new URL(request.url).host}`;
}
