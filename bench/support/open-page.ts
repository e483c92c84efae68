import { createInterface } from "node:readline";
import { QueryObserver } from "@tanstack/react-query";
import { createQueryClient } from "../../lib/api/client/query-client.ts";
import { Refresher, type Change } from "../../lib/api/client/refresher.ts";
import type { Member } from "./member.ts";

/** The reviewers' figures are asked for this often, and not at each change. */
const POLLED_MS = 15_000;

/** What a lead's page asks for: `live` again at each change, and `polled` now and then. */
interface LeadPage {
  live?: string[];
  polled?: string[];
  once?: string[];
}

export const LEAD_PAGES: Record<string, LeadPage> = {
  list: { live: ["/batches?state=open,ready,stale,broken&order=oldest&limit=60&partial=true"], once: ["/folders"] },
  "contact sheet": { live: ["/contact-sheet?offset=0&limit=30"], once: ["/signoff-settings"] },
  judge: { live: ["/judge"] },
  disagreements: { live: ["/disagreements"] },
  "settled disagreements": { live: ["/disagreements?settled=true"] },
  reviewers: { polled: ["/reviewers"] },
  audit: { live: ["/audit"], once: ["/people"] },
  settings: { once: ["/defaults", "/people"] },
};

export function routesOf({ live = [], polled = [], once = [] }: LeadPage): string[] {
  return [...live, ...polled, ...once];
}

/** Keeps a page open by the browser's own code for that. Gives the function that closes it. */
export async function openPage(lead: Member, page: LeadPage): Promise<() => Promise<void>> {
  const client = createQueryClient();
  const ask = (route: string): Promise<Buffer> => lead.fetch("GET", `/api/v1${route}`);
  await Promise.all(routesOf(page).map(ask));
  const stops = (page.live ?? []).map((route) => {
    const query = { queryKey: ["batches", route], queryFn: () => ask(route).then(() => null), initialData: null };
    return new QueryObserver(client, { ...query, refetchOnMount: false }).subscribe(({ error }) => {
      if (error) throw error;
    });
  });
  const timer = setInterval(() => page.polled?.forEach(ask), POLLED_MS);
  const refresher = new Refresher(client);
  const stream = await lead.send("GET", "/api/v1/events");
  const lines = createInterface(stream).on("error", () => undefined);
  lines.on("line", (line) => line.startsWith("data: ") && refresher.follow(JSON.parse(line.slice(6)) as Change));
  return async () => {
    stream.destroy();
    clearInterval(timer);
    for (const stop of stops) stop();
    await client.cancelQueries();
    client.clear();
  };
}
