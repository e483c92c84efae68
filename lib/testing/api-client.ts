import { numberOf } from "./batch.ts";

/** Calls the API as a script would. A refusal is thrown, with its `status` and `code`. */
export function apiClient(origin, send = fetch, headers = {}) {
  const raw = (method, route, body) =>
    send(origin + (route.startsWith("/api/") ? route : `/api/v1${route}`), {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  async function call(method, route, body) {
    const response = await raw(method, route, body);
    const answer = await response.json();
    if (!response.ok) throw Object.assign(new Error(answer.error.message), answer.error, { status: response.status });
    return answer;
  }
  const get = (route) => call("GET", route);
  const post = (route, body = {}) => call("POST", route, body);
  const see = (task) => Promise.all(task.images.map(async ({ url }) => (await raw("GET", url)).arrayBuffer()));
  return {
    raw,
    /** Sends a file or a form as the body. */
    upload: (route, body, method = "POST") => send(`${origin}/api/v1${route}`, { method, headers, body }),
    call,
    get,
    post,
    see,
    /** The current task, with its images fetched; or null. */
    async take(batch) {
      const { task } = await post(`/batches/${batch}/tasks`);
      if (task) await see(task);
      return task;
    },
    vote: (task, vote) => post(`/tasks/${task.id}/vote`, vote),
    undo: (task, seq) => call("DELETE", `/tasks/${task.id}/vote${seq === undefined ? "" : `?seq=${seq}`}`),
    ranking: (batch) => get(`/batches/${batch}/ranking`),
    /** As a lead does it, after a look at the leaders and at the chosen. */
    async signOff(batch, request = {}) {
      const { subject, ranking } = await get(`/batches/${batch}/ranking`);
      const looked = ranking.filter(({ rank, file }) => rank <= 3 || request.chosen?.includes(file));
      await see({ images: looked.map(({ image }) => ({ url: image })) });
      return post(`/batches/${batch}/signoff`, { subject, ...request });
    },
  };
}

/** The vote that ranks a task's images as `best` lists their numbers; by default the lower number wins. */
export function voteFor(task, best = task.images.map(numberOf).sort((x, y) => x - y)) {
  const order = best
    .map((number) => task.images.findIndex((image) => numberOf(image) === number))
    .filter((at) => at >= 0);
  return task.kind === "cycle" ? { order } : { pick: order[0] === 0 ? "left" : "right" };
}

export const PASSWORD = "correct horse battery";

export const cookieOf = (response) =>
  response.headers
    .getSetCookie()
    .map((header) => header.split(";")[0])
    .join("; ");

/** Joins by a one-time link, as `<name>@example.com` with PASSWORD. */
export async function useLink(client, url, name) {
  const person = { name, email: `${name}@example.com`, password: PASSWORD };
  const response = await client.raw("POST", `/links/${url.split("/").at(-1)}`, person);
  const { user, error } = await response.json();
  if (error) throw Object.assign(new Error(error.message), error, { status: response.status });
  return { user, cookie: cookieOf(response) };
}
