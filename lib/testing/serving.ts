import { onTestFinished } from "vitest";
import { apiClient } from "./api-client.ts";
import { startServer, type ServeOptions } from "./serve.ts";

/** The built server on a folder for the length of a test, with a client and the id of its first batch. */
export async function serving(root: string, options?: ServeOptions) {
  const server = await startServer([root], options);
  onTestFinished(() => server.dispose());
  const api = apiClient(server.url);
  return { server, api, id: (await api.get("/batches")).batches[0].id };
}
