import type { IncomingHttpHeaders } from "node:http";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i;
const FORWARDING = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Whether a browser sent a write from another site's page. Scripts send neither header. */
function isCrossSiteWrite(method: string, headers: IncomingHttpHeaders, ownOrigin: string): boolean {
  if (method === "GET" || method === "HEAD") return false;
  const site = headers["sec-fetch-site"];
  return (
    (headers.origin !== undefined && headers.origin !== ownOrigin) || site === "cross-site" || site === "same-site"
  );
}

/** Why a server without accounts refuses a request, or null. Whoever it answers is the lead. */
export function singleUserRefusal(method: string, headers: IncomingHttpHeaders): string | null {
  const host = headers.host ?? "";
  // Another name that resolves to this machine is how a web page would reach it.
  if (!isLoopback(host.replace(/:\d+$/, ""))) return "without --team, Tiebreak answers to localhost only";
  if (Object.keys(headers).some((name) => FORWARDING.test(name))) {
    return "without --team, Tiebreak does not answer through a proxy";
  }
  return isCrossSiteWrite(method, headers, `http://${host}`) ? "another site cannot make changes here" : null;
}

/** Why a server with accounts refuses a request, or null. Forwarding headers are allowed, and never believed. */
export function teamRefusal(method: string, headers: IncomingHttpHeaders, publicUrl: string | null): string | null {
  const own = publicUrl ?? `http://${headers.host ?? ""}`;
  if (!isCrossSiteWrite(method, headers, own)) return null;
  return `only pages of ${own} can make changes here; behind a proxy, start the server with --public-url`;
}
