import { Counter, Gauge, Histogram, Registry } from "prom-client";
import manifest from "../../../package.json" with { type: "json" };
import type { Context } from "../../review/context.ts";
import { STAGES, type Stage } from "../../standing/stage.ts";
import { inTime, type Checks } from "./readiness.ts";
import type { Answered } from "./request-log.ts";

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** Half of Prometheus's usual timeout. */
const SCRAPE_PATIENCE_MS = 5000;
const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 5, 30];
const WAITING_FOR: Record<string, Stage[]> = { reviewers: ["review"], lead: ["decide", "ready", "stale"] };

/** What one server counts for Prometheus. No label names a person, a batch or an address. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #requests = new Counter({
    ...this.#named("http_requests_total", "Requests that this server answered"),
    labelNames: ["method", "route", "status"],
  });
  readonly #durations = new Histogram({
    ...this.#named("http_request_duration_seconds", "How long they took, but for event streams"),
    labelNames: ["method", "route"],
    buckets: SECONDS,
  });
  readonly #votes = new Counter(this.#named("votes_total", "Votes that this server stored, changed ones included"));
  readonly webhookFailures = new Counter(this.#named("webhook_failures_total", "This server's failed attempts"));

  constructor(context: Context, checkReady: () => Promise<Checks>) {
    const { db, changes } = context;
    changes.addListener(({ events }) => this.#votes.inc(events.filter(({ type }) => type === "vote.cast").length));
    const inStages = async (groups: Record<string, Stage[]>): Promise<Record<string, number>> => {
      const listings = await context.batches.list({ partial: true });
      const sizeOf = (stages: Stage[]): number => listings.filter(({ stage }) => stages.includes(stage)).length;
      return Object.fromEntries(Object.entries(groups).map(([name, stages]) => [name, sizeOf(stages)]));
    };
    this.#measure("batches", "Batches in each stage", "stage", () =>
      inStages(Object.fromEntries(STAGES.map((stage) => [stage, [stage]]))),
    );
    this.#measure("waiting_batches", "Batches that wait for people", "for", () => inStages(WAITING_FOR));
    this.#measure("webhook_deliveries", "Messages that have not arrived", "state", async () => ({
      retrying: await db.delivery.count({ where: { arrived: false, dueAt: { not: null }, answer: { not: null } } }),
      failed: await db.delivery.count({ where: { arrived: false, dueAt: null } }),
    }));
    this.#measure("ready", "1 if the check of /ready passes", "check", checkReady);
    this.#measure("memory_bytes", "The process's memory", "kind", async () => {
      const { rss, heapUsed } = process.memoryUsage();
      return { resident: rss, heap: heapUsed };
    });
    new Gauge({ ...this.#named("info", "The release"), labelNames: ["version"] }).labels(manifest.version).set(1);
  }

  readonly countRequest = ({ method, route, status, seconds }: Answered): void => {
    this.#requests.inc({ method, route, status });
    if (seconds !== null) this.#durations.observe({ method, route }, seconds);
  };

  text(): Promise<string> {
    return this.#registry.metrics();
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `tiebreak_${name}`, help, registers: [this.#registry] };
  }

  /** Read at each scrape. What cannot be read is left out, since the rest matters most when the database is away. */
  #measure(name: string, help: string, label: string, read: () => Promise<Record<string, number | boolean>>): void {
    new Gauge({
      ...this.#named(name, help),
      labelNames: [label],
      async collect() {
        const values = await inTime(read(), SCRAPE_PATIENCE_MS).catch(() => ({}));
        this.reset();
        for (const [key, value] of Object.entries(values)) this.labels(key).set(Number(value));
      },
    });
  }
}
