import { expect, onTestFinished, test, vi } from "vitest";
import { withoutSecrets } from "./secrets.ts";

test.each(["OPENAI_API_KEY", "HF_TOKEN", "CLIENT_SECRET", "PGPASSWORD"])("a judge cannot repeat %s", (name) => {
  vi.stubEnv(name, "open sesame");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(withoutSecrets("It is open sesame.")).toBe(`It is [${name}].`);
});
