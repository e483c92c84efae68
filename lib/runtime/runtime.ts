import { mkdirSync } from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import { joinPeers, openDatabase, type Database } from "../db/database.ts";
import type { Peers } from "../db/peers.ts";
import { Renditions } from "../images/renditions.ts";
import type { Judge } from "../judge/judge.ts";
import { keepAuditTrail } from "../review/audit/audit-recorder.ts";
import { Changes } from "../review/changes.ts";
import type { Context } from "../review/context.ts";
import { FolderNames } from "../review/folder-scopes.ts";
import type { Offload } from "../review/jobs.ts";
import { deriveAgain } from "../review/rulings/derive-again.ts";
import { Settings } from "../review/settings.ts";
import { AutoAccept } from "../review/signoff/auto-accept.ts";
import { voteStore } from "../review/vote-store.ts";
import { recordAnnouncements } from "../review/webhooks/announce.ts";
import { WebhookSender } from "../review/webhooks/sender.ts";
import { Catalog } from "./catalog/catalog.ts";
import { placeNamedDefaults } from "./catalog/named-defaults.ts";
import { KEPT_RESULTS, RENDITIONS } from "./data-folders.ts";
import { Events } from "./events.ts";
import { JudgeRuns } from "./judge-runs.ts";
import { Metrics } from "./monitoring/metrics.ts";
import { readiness, type Checks } from "./monitoring/readiness.ts";
import { Workers } from "./workers.ts";

interface RuntimeOptions {
  /** The served directories, as real paths. */
  directories: string[];
  dataDir: string;
  /** A PostgreSQL URL. Without one, the database is a file in the data directory. */
  databaseUrl?: string;
  /** How long people must have left a batch alone before it is accepted automatically; by default a minute. */
  autoAcceptAfterMs?: number;
  /** Webhooks may go to public addresses only. */
  guardsWebhooks?: boolean;
  /** The judge that leads may set to work. */
  judge?: Judge;
  /** Opens the metrics, and nothing else. */
  metricsToken?: string;
}

/** What one server holds. */
export class Runtime implements Context {
  readonly renditions: Renditions;
  readonly batches: Catalog;
  readonly events = new Events();
  readonly judgeRuns = new JudgeRuns();
  readonly autoAccept: AutoAccept;
  readonly webhooks: WebhookSender;
  readonly offload: Offload;
  readonly changes: Changes;
  readonly settings: Settings;
  readonly storeVote: Context["storeVote"];
  readonly studyDeals = pLimit(1);
  readonly checkReady: () => Promise<Checks>;
  readonly metrics: Metrics;
  readonly #workers: Workers;

  private constructor(
    readonly options: RuntimeOptions,
    readonly db: Database,
    readonly peers: Peers,
  ) {
    this.renditions = new Renditions(path.join(options.dataDir, RENDITIONS));
    this.#workers = new Workers(path.join(options.dataDir, KEPT_RESULTS));
    this.offload = this.#workers.offload;
    this.changes = new Changes(db);
    keepAuditTrail(this.changes);
    this.settings = new Settings(db, this.changes, new FolderNames(options.directories), (id) =>
      this.batches.workDirOf(id),
    );
    this.storeVote = voteStore(this.changes);
    this.batches = new Catalog(options.directories, this);
    this.autoAccept = new AutoAccept(this, options.autoAcceptAfterMs);
    this.changes.addListener((change) => this.autoAccept.follow(change));
    this.batches.onListing((listing) => this.autoAccept.consider(listing));
    this.checkReady = readiness(db, options);
    this.metrics = new Metrics(this, this.checkReady);
    this.webhooks = new WebhookSender(db, options.guardsWebhooks ?? false, () => this.metrics.webhookFailures.inc());
    this.changes.addRecorder(recordAnnouncements);
    // One that is outdated already could contradict what another server has just announced. The next will follow.
    this.batches.onListing((listing) => this.batches.isUpToDate(listing) && this.webhooks.hear(listing));
  }

  static async start(options: RuntimeOptions): Promise<Runtime> {
    mkdirSync(options.dataDir, { recursive: true, mode: 0o700 });
    const { dataDir, databaseUrl } = options;
    const runtime = new Runtime(options, await openDatabase(dataDir, databaseUrl), await joinPeers(databaseUrl));
    await runtime.peers.queue("places", () => placeNamedDefaults(runtime.db, options.directories));
    await runtime.batches.start();
    await runtime.#recover();
    runtime.webhooks.start();
    return runtime;
  }

  /** Finishes pending writes. */
  async close(): Promise<void> {
    this.events.close();
    await this.judgeRuns.close();
    await this.autoAccept.close();
    await this.batches.close();
    await this.webhooks.close();
    await this.#workers.close();
    await this.peers.close();
    await this.db.$disconnect();
  }

  /** Writes the rulings of votes that a crash left between the database and the folder. */
  async #recover(): Promise<void> {
    const dirty = await this.db.dirtyQuestion.groupBy({ by: ["batchId"] });
    await deriveAgain(
      this,
      dirty.map(({ batchId }) => batchId),
    );
  }
}
