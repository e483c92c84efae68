import type { Cookies } from "../accounts/team.ts";

export function withCookies(response: Response, cookies: Cookies): Response {
  for (const cookie of cookies) response.headers.append("Set-Cookie", cookie);
  return response;
}
