import { randomUUID } from "node:crypto";
import { firstLeadLink } from "../accounts/links.ts";
import { Team } from "../accounts/team.ts";
import { createToken } from "../accounts/tokens.ts";
import { createApi } from "../api/api.ts";
import { apiClient, useLink, voteFor } from "./api-client.ts";
import { startApi } from "./api.ts";
import { writeBatch } from "./batch.ts";
import { scratch } from "./scratch.ts";

const ORIGIN = "http://localhost";

/** The API with accounts, before anybody has joined. `single` is the same server as it was without them. */
export async function startEmptyTeam(directory, { publicUrl, provider, ...options } = {}) {
  const single = await startApi(directory, options);
  const { db } = single.runtime;
  const api = createApi(single.runtime, await Team.start(db, publicUrl, provider));
  const client = (headers) => apiClient(ORIGIN, (url, init) => api(new Request(url, init)), headers);
  const nobody = client();
  return {
    single,
    db,
    id: single.id,
    client,
    nobody,
    firstLink: () => firstLeadLink(db, publicUrl ?? ORIGIN),
    /** Uses a link as a browser would, and gives a client with the cookie. */
    async join(link, name) {
      const { user, cookie } = await useLink(nobody, link.url, name);
      return { ...client({ cookie }), ...user };
    },
    /** A person with a token and no password, since hashing one is slow on purpose. */
    async add(name, role = "reviewer") {
      const user = await db.user.create({ data: { id: randomUUID(), name, email: `${name}@example.com`, role } });
      const { token } = await createToken(db, user, "test");
      return { ...client({ authorization: `Bearer ${token}` }), id: user.id, name };
    },
  };
}

/** A lead, and reviewers who are given every batch. */
export async function startTeam(directory, names, { rule, ...options } = {}) {
  const team = await startEmptyTeam(directory, options);
  const lead = await team.add("lead", "lead");
  const reviewers = [];
  for (const name of names) reviewers.push(await team.add(name));
  await lead.call("PATCH", "/defaults", { reviewers: "everyone", rule });
  return { ...team, lead, reviewers };
}

/** A team on one new batch, with reviewers named r0, r1 and so on. */
export async function teamOn(games, reviewers, rule) {
  const folder = writeBatch(scratch(), games);
  const names = Array.from({ length: reviewers }, (_, n) => `r${n}`);
  return { folder, ...(await startTeam(folder.root, names, { rule })) };
}

/** Answers the reviewer's next task, with a vote or with images' numbers, best first. Gives the task. */
export async function answer(reviewer, batch, opinion) {
  const task = await reviewer.take(batch);
  await reviewer.vote(task, opinion && !Array.isArray(opinion) ? opinion : voteFor(task, opinion));
  return task;
}

/** People's rows in matches.jsonl: each the winner's file, `tie` or `withdrawn`. */
export function rulingsIn(folder) {
  const fileOf = (sha256) => folder.images.find((image) => image.sha256 === sha256)?.file ?? "tie";
  return folder
    .rows("matches.jsonl")
    .filter(({ review }) => review && review.action !== "restate")
    .map((row) => (row.review.action === "rule" ? fileOf(row.winner_sha256) : "withdrawn"));
}
