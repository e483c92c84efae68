import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { TiebreakError } from "../../contract/error.ts";

/** The only part of IPv6 that is given out for the public internet. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

function privateAddress(host: string): TiebreakError {
  const message = `${host} is not a public address; to send there, start the server with --allow-private-webhooks`;
  return new TiebreakError("invalid", "private-address", message);
}

/** Null where the host is a name. The URL parser has already rewritten every other spelling of a number. */
function addressIn({ hostname }: URL): string | null {
  const address = hostname.replace(/^\[|\]$/g, "");
  return isIP(address) ? address : null;
}

/** Refuses what can be told without asking a name server. A connection to a number makes no look-up. */
export function assertNotPrivate(url: URL): void {
  const address = addressIn(url);
  const isPrivate = address ? !isPublicAddress(address) : /(^|\.)localhost\.?$/.test(url.hostname);
  if (isPrivate) throw privateAddress(url.hostname);
}

/** For a socket, which then connects to the very addresses that were checked, whatever the name means a moment later. */
export const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, addresses) => {
    if (error) return done(error, []);
    if (!addresses.every(({ address }) => isPublicAddress(address))) return done(privateAddress(host), []);
    return options.all ? done(null, addresses) : done(null, addresses[0]!.address, addresses[0]!.family);
  });
};
