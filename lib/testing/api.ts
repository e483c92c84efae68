import { expect, onTestFinished } from "vitest";
import { createApi } from "../api/api.ts";
import { Runtime } from "../runtime/runtime.ts";
import { apiClient } from "./api-client.ts";
import { databaseFor } from "./postgres.ts";
import { scratch } from "./scratch.ts";

/** The real API on a real database, in this process and without Next. It closes when the test ends. */
export async function startApi(directory, { dataDir = scratch(), ...options } = {}) {
  const runtime = await Runtime.start({
    ...options,
    directories: [directory],
    dataDir,
    databaseUrl: await databaseFor(dataDir),
  });
  onTestFinished(() => runtime.close());
  const api = createApi(runtime);
  const client = apiClient("http://localhost", (url, init) => api(new Request(url, init)));
  const [first] = (await client.get("/batches")).batches;
  return { ...client, runtime, dataDir, id: first?.id };
}

/** Expects a call of the client to be refused. */
export async function expectRefusal(call, status, code) {
  const error = await call.then(
    () => null,
    (reason) => reason,
  );
  expect(error).toMatchObject({ status, code });
  return error;
}
