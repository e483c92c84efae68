import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { IMAGES, JudgedFolder } from "./judged-folder.ts";
import { Model, pairsOf } from "./model.ts";
import type { Server } from "./server.ts";

const ROLES = { lea: "lead", max: "lead", ann: "reviewer", bob: "reviewer" };
export const PEOPLE = Object.keys(ROLES);
export const LEADS = PEOPLE.filter((name) => ROLES[name] === "lead");
const FIRST_IMAGES = 4;

export interface Task {
  id: string;
  by: string;
  question: string;
  /** Left to right. */
  images: string;
  /** `expired` may yet be renewed; `gone` was skipped or dropped. */
  lease: "current" | "expired" | "gone";
  dealtAt: number;
  undoneAt?: number;
  vote?: { answer: string; note?: string };
  seq: number;
  /** What was sent for it, to be sent again. */
  requests: { vote: Task["vote"]; seq?: number }[];
}

const subsets = (images: string, size: number): string[] =>
  size === 0 ? [""] : [...images].flatMap((x, at) => subsets(images.slice(at + 1), size - 1).map((rest) => x + rest));

export const pairsAmong = (images: string) => subsets(images, 2);
export const triplesAmong = (images: string) => subsets(images, 3);

/** One sequence's batch and people, with all that the model has been told of them. */
export class World {
  readonly model = new Model();
  /** As last set. The model's follow them, except during a sign-off. */
  readonly settings = structuredClone(this.model.settings);
  readonly tasks: Task[] = [];
  readonly imports: { pair: string; text: string; note: string }[] = [];
  readonly retired = new Set<string>();
  /** Those that have joined, and those that wait in the folder for the next round. */
  joined = IMAGES.slice(0, FIRST_IMAGES);
  loose = "";
  /** The images that counted, if the last sign-off sent the batch back. */
  sentBackWith: string | null = null;
  signoff: { result: string; ranked: object } | null = null;
  /** What was done, in words, for the report of a failure. */
  readonly story: string[] = [];
  people;
  id: string;
  #notes = 0;

  private constructor(
    readonly server: Server,
    readonly folder: JudgedFolder,
    readonly goal: { kind: string; k?: number },
    readonly count: (what: string) => void,
  ) {}

  static async begin(server: Server, name: string, { games, goal, rule }, count: (what: string) => void) {
    const folder = new JudgedFolder(path.join(server.served, name), games, FIRST_IMAGES);
    const world = new World(server, folder, goal, count);
    world.people = await server.addPeople(ROLES);
    world.id = (await world.lead.get("/batches")).batches[0].id;
    await world.lead.call("PATCH", `${world.route}/setup`, { reviewers: "everyone", goal, rule });
    world.settings.rule = rule;
    return world;
  }

  /** The server writes verdict.json a moment after a change, and this route waits for that. */
  saved() {
    return this.lead.ranking(this.id);
  }

  async end() {
    await this.saved().catch(() => undefined);
    rmSync(this.folder.root, { recursive: true, force: true, maxRetries: 5 });
  }

  get lead() {
    return this.people[LEADS[0]];
  }

  get route() {
    return `/batches/${this.id}`;
  }

  /** The images that count. */
  get images() {
    return [...this.joined].filter((image) => !this.retired.has(image)).join("");
  }

  tick() {
    this.model.now++;
    if (!this.signoff) this.model.settings = structuredClone(this.settings);
  }

  newNote() {
    return `note <${++this.#notes}>`;
  }

  /** Each pair of images that count and have a row: its winner, "tie", "abstained" or "waiting". */
  games(): Record<string, string> {
    const read = this.folder.read();
    const results = pairsAmong(this.images).map((pair) => [pair, this.model.rulingOn(pair) ?? read.get(pair)?.judged]);
    return Object.fromEntries(results.filter(([, result]) => result));
  }

  /** A pair that waits is no game. */
  playedGames() {
    return Object.fromEntries(Object.entries(this.games()).filter(([, result]) => result !== "waiting"));
  }

  /** A sign-off is of the ranking's games and images, and even a pair that waits brings its images in. */
  ranked() {
    return { images: new Set(Object.keys(this.games()).join("")), games: this.playedGames() };
  }

  isStale() {
    return !isDeepStrictEqual(this.signoff.ranked, this.ranked());
  }

  isOpen(question: string, games = this.games()) {
    if ([...question].some((image) => this.retired.has(image))) return false;
    if (question.length === 2) return [undefined, "abstained", "waiting"].includes(games[question]);
    const winners = new Set(pairsOf(question).map((pair) => games[pair]));
    return [...question].every((image) => winners.has(image)) && !this.model.isAnswered(question);
  }

  /** Whether a decision was taken. A signed-off batch must refuse it, and any other must not. */
  async decides(request: Promise<unknown>) {
    if (!this.signoff) return request.then(() => true);
    await assert.rejects(request, { status: 409, code: "signed-off" });
    this.count("refused while signed off");
    return false;
  }

  /** Counts an action that took effect, and adds it to the story. */
  did(what: string, ...details: unknown[]) {
    this.count(what);
    this.story.push(`${what}: ${details.filter((detail) => detail !== undefined).join(" ")}`);
  }
}
