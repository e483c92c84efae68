import { existsSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { apiClient } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";
import { startServer } from "../testing/serve.ts";

afterEach(() => vi.unstubAllEnvs());

test("the folders come from the environment, false means no, and the command line wins", async () => {
  const roots = [0, 1].map(() => writeBatch(scratch(), [[0, 1, "split"]]).root);
  const unused = path.join(scratch(), "data");
  const env = { TIEBREAK_DIRS: roots.join(path.delimiter), TIEBREAK_TEAM: "False", TIEBREAK_PUBLIC_URL: "" };
  const server = await startServer([], { env: { ...env, TIEBREAK_DATA: unused, TIEBREAK_PORT: "no port" } });
  onTestFinished(() => server.dispose());
  expect((await apiClient(server.url).get("/batches")).batches).toHaveLength(2);
  expect(existsSync(unused)).toBe(false);
});

test.each([
  [{ PORT: "eighty" }, 2, "TIEBREAK_PORT=eighty is invalid. It must be a whole number"],
  [{ TEAM: "maybe" }, 2, "TIEBREAK_TEAM=maybe is invalid. It must be true or false"],
  [{ ALLOW_PRIVATE_WEBHOOKS: "maybe" }, 2, "TIEBREAK_ALLOW_PRIVATE_WEBHOOKS=maybe is invalid"],
  [{ LOG_LEVEL: "loud" }, 2, "debug, info, warn, error"],
  [{ HOST: "0.0.0.0", TEAM: "0" }, 1, "--host 0.0.0.0 needs --team"],
  [{ PUBLIC_URL: "https://example.com/a", TEAM: "1" }, 1, "with no path"],
  [{ RESET_PASSWORD: "lee@example.com" }, 1, "--reset-password needs --team"],
  [{ JUDGE_URL: "http://127.0.0.1/v1" }, 1, "need --judge"],
  [{ JUDGE: "openai/any", JUDGE_PROMPT: "missing.txt" }, 1, "missing.txt"],
  [{ DIRS: "nowhere" }, 1, "no folder nowhere"],
  [{ METRICS_TOKEN: "short" }, 1, "at least 16 characters"],
])("%j in the environment is refused", async (settings, code, cause) => {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(`TIEBREAK_${name}`, value);
  const result = await tiebreak(scratch(), "serve", "--data", "data");
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(cause) });
});
