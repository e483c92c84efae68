import { onTestFinished } from "vitest";
import { startProvider } from "./providers.ts";

/** A local provider that closes when the test ends. */
export async function provider(script = undefined, name = "openai") {
  const started = await startProvider(name, script);
  onTestFinished(() => started.close());
  return started;
}
