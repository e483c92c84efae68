import { WEBHOOK_EVENTS, type WebhookType } from "../../contract/webhook-types.ts";
import { count } from "../../contract/wording/count.ts";

const LINES_IN_CHAT = 40;

interface WebhookEvent {
  type: WebhookType | "webhook.test";
  timestamp: string;
  /** The link is added when it is sent, by the address that the server has then. */
  data: { id?: string; name?: string; headline: string };
}

export function lineOf(type: WebhookEvent["type"], data: WebhookEvent["data"]): string {
  return `${JSON.stringify({ type, timestamp: new Date().toISOString(), data })}\n`;
}

export function eventsIn(lines: string): WebhookEvent[] {
  return lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as WebhookEvent);
}

function linkOf({ data }: WebhookEvent, origin: string): string {
  return data.id ? `${origin}/batches/${data.id}` : origin;
}

/** Slack reads these three as markup, by which a batch's name could mention a whole channel. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replace(/\s+/g, " ");
}

function chatLine(event: WebhookEvent, origin: string): string {
  const { type, data } = event;
  const dispute = type === "batch.disputed" ? `${WEBHOOK_EVENTS[type]}, so a lead must rule. ` : "";
  return `<${linkOf(event, origin)}|${escaped(data.name ?? "Tiebreak")}>: ${dispute}${escaped(data.headline)}`;
}

/** Of several events about one batch's stage, only the last is still true. */
function chatText(events: readonly WebhookEvent[], origin: string): string {
  const latest = new Map(events.map((event) => [`${event.data.id} ${event.type === "batch.disputed"}`, event]));
  const lines = [...latest.values()].map((event) => chatLine(event, origin));
  if (lines.length === 1) return lines[0]!;
  const batches = new Set(events.map(({ data }) => data.id)).size;
  const more = lines.length > LINES_IN_CHAT ? [`And <${origin}|${lines.length - LINES_IN_CHAT} more>.`] : [];
  return [`News of ${count(batches, "batch", "batches")}:`, ...lines.slice(0, LINES_IN_CHAT), ...more].join("\n");
}

/** What is sent for a delivery's events. */
export function messageBodyOf(format: string, lines: string, origin: string): string {
  const events = eventsIn(lines);
  if (format === "slack") return JSON.stringify({ text: chatText(events, origin) });
  const [event] = events as [WebhookEvent];
  return JSON.stringify({ ...event, data: { ...event.data, link: linkOf(event, origin) } });
}
