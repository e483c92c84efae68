import { expect, test } from "vitest";
import * as z from "zod";
import { voteFor } from "../testing/api-client.ts";
import { startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { ROUTES } from "./routes.ts";

const templateOf = (path) => path.replace(/:(\w+)/g, "{$1}");

async function documented() {
  const { root } = writeBatch(scratch(), [
    [0, 1, "split"],
    [0, 2, "a"],
    [1, 2, "a"],
  ]);
  const api = await startApi(root);
  const document = await api.get("/openapi.json");
  const faultsIn = (value, { schema }) => {
    const whole = JSON.stringify({ ...schema, $defs: document.components.schemas });
    const published = z.fromJSONSchema(JSON.parse(whole.replaceAll("#/components/schemas/", "#/$defs/")));
    return published.safeParse(value).error?.issues ?? [];
  };
  const operation = (method, path) => document.paths[templateOf(path)][method.toLowerCase()];

  /** Calls a route, and holds the request and the answer against the document. */
  async function call(method, path, params, body) {
    const { requestBody, responses } = operation(method, path);
    if (body) expect(faultsIn(body, requestBody.content["application/json"]), path).toEqual([]);
    const response = await api.raw(
      method,
      path.replace(/:(\w+)/g, (_, name) => params[name] ?? "unknown"),
      body,
    );
    const { content } = response.ok ? responses[response.status] : document.components.responses.Error;
    const answer = await response.json();
    expect(faultsIn(answer, content["application/json"]), `${method} ${path}`).toEqual([]);
    return { ...answer, status: response.status };
  }
  return { api, document, operation, faultsIn, call };
}

test("every route is in the document, with its parameters and who may call it", async () => {
  const { document, operation } = await documented();
  for (const { method, path, summary, access } of ROUTES) {
    const { parameters = [], security, ...rest } = operation(method, path);
    expect(rest).toMatchObject({ summary, "x-access": access });
    expect(security).toEqual(access === "anyone" ? [] : undefined);
    const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `:${name}`);
    expect(inPath).toEqual(path.match(/:\w+/g) ?? []);
  }
  expect(new Set(ROUTES.map(({ method, path }) => operation(method, path).operationId)).size).toBe(ROUTES.length);
  expect(document.components.securitySchemes.token).toMatchObject({ type: "http", scheme: "bearer" });
  expect(operation("GET", "/tasks/:task/images/:position").parameters).toContainEqual(
    expect.objectContaining({ in: "query", name: "size" }),
  );
});

test("the provider's callback is described as a redirect", async () => {
  const { operation } = await documented();
  expect(Object.keys(operation("GET", "/session/provider/callback").responses)).toEqual(["303", "default"]);
});

test("the routes that take a file describe it", async () => {
  const { operation } = await documented();
  const file = { type: "string", format: "binary" };
  expect(operation("POST", "/batches").requestBody).toMatchObject({
    required: true,
    content: {
      "application/zip": { schema: file },
      "multipart/form-data": { schema: { properties: { files: { type: "array", items: file } } } },
    },
  });
  expect(operation("POST", "/batches/:batch/import").requestBody.content).toMatchObject({
    "text/csv": { schema: file },
    "application/x-ndjson": { schema: file },
    "application/json": { schema: { type: "array", items: { type: "object" } } },
  });
});

test("the answers of a whole review, and of every route that reads, match the document", async () => {
  const { api, call } = await documented();
  const batch = api.id;
  const { task } = await call("POST", "/batches/:batch/tasks", { batch }, { ahead: true });
  const params = { batch, task: task.id };
  const readAll = async () => {
    const reading = ROUTES.filter(({ method, response }) => method === "GET" && typeof response !== "string");
    for (const { path } of reading) expect((await call("GET", path, params)).status, path).toBeLessThan(500);
  };
  const succeed = async (...request) => expect(await call(...request)).toMatchObject({ status: 200 });

  await readAll();
  await api.see(task);
  await succeed("POST", "/tasks/:task/vote", params, { pick: "tie", seq: 1, note: "even" });
  await succeed("DELETE", "/tasks/:task/vote", params, { seq: 2 });
  await succeed("POST", "/tasks/:task/vote", params, { ...voteFor(task), seq: 3 });
  const { subject } = await api.ranking(batch);
  expect(await call("POST", "/batches/:batch/signoff", params, { subject: "old" })).toMatchObject({ status: 409 });
  await succeed("POST", "/batches/:batch/signoff", params, { subject });
  await readAll();
  expect(await call("GET", "/batches/:batch/ranking", {})).toMatchObject({ status: 404 });
});

test("the document refuses a wrong answer, and allows one with more keys", async () => {
  const { operation, faultsIn } = await documented();
  const health = operation("GET", "/health").responses[200].content["application/json"];
  expect(faultsIn({ ok: "yes" }, health)).not.toEqual([]);
  expect(faultsIn({ ok: true, more: 1 }, health)).toEqual([]);
});
