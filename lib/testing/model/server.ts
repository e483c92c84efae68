import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { Team } from "../../accounts/team.ts";
import { createToken } from "../../accounts/tokens.ts";
import { createApi } from "../../api/api.ts";
import { Runtime } from "../../runtime/runtime.ts";
import { apiClient } from "../api-client.ts";
import { databaseFor } from "../postgres.ts";

const ORIGIN = "http://localhost";

/** The real API with accounts, in this process. Its clients outlive a restart. */
export class Server {
  runtime: Runtime;
  readonly served: string;
  readonly #dataDir: string;
  #api;
  #teams = 0;

  constructor(folder: string) {
    this.served = path.join(folder, "served");
    this.#dataDir = path.join(folder, "data");
    mkdirSync(this.served, { recursive: true });
  }

  async start() {
    const dataDir = this.#dataDir;
    this.runtime = await Runtime.start({
      directories: [this.served],
      dataDir,
      databaseUrl: await databaseFor(dataDir),
    });
    this.#api = createApi(this.runtime, await Team.start(this.runtime.db));
    return this;
  }

  stop() {
    return this.runtime.close();
  }

  /** New people for each sequence, since an exclusion reaches every batch that a person has voted in. */
  async addPeople(roles: Record<string, string>) {
    const { db } = this.runtime;
    const people = {};
    const team = ++this.#teams;
    for (const [name, role] of Object.entries(roles)) {
      const data = { id: randomUUID(), name: `${name}${team}`, email: `${name}${team}@example.com`, role };
      const { token } = await createToken(db, await db.user.create({ data }), "model");
      const headers = { authorization: `Bearer ${token}` };
      const send = (url, init) => this.#api(new Request(url, init));
      const postText = (route, body) => send(`${ORIGIN}/api/v1${route}`, { method: "POST", headers, body });
      people[name] = { ...apiClient(ORIGIN, send, headers), postText, id: data.id };
    }
    return people;
  }

  /** The one step past the API: the shortest lease is a second, which is too long to wait for. */
  async endLease(task: string) {
    await this.runtime.db.task.update({ where: { id: task }, data: { leasedUntil: new Date(0) } });
  }
}
