import { randomUUID } from "node:crypto";
import { firstLeadLink } from "../accounts/links.ts";
import { Team } from "../accounts/team.ts";
import { createToken } from "../accounts/tokens.ts";
import { createApi } from "../api/api.ts";
import { apiClient, useLink } from "./api-client.ts";
import { startApi } from "./api.ts";

const ORIGIN = "http://localhost";

/** The API with accounts, before anybody has joined. `single` is the same server as it was without them. */
export async function startEmptyTeam(directory, { publicUrl, ...options } = {}) {
  const single = await startApi(directory, options);
  const { db } = single.runtime;
  const api = createApi(single.runtime, await Team.start(db, publicUrl));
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
