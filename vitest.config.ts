import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { findPostgres } from "./lib/tooling/postgres.mjs";

/** The tests that start the API, by themselves or through a helper. They run on both databases. */
const serverTests = readdirSync("lib", { recursive: true })
  .map((file) => `lib/${file}`.replaceAll("\\", "/"))
  .filter(
    (file) => file.endsWith(".test.ts") && /testing\/(api|team)\.ts|databaseFor\(/.test(readFileSync(file, "utf8")),
  );

const onPostgres = {
  extends: true,
  test: {
    name: "postgres",
    include: serverTests,
    env: { TEST_ON_POSTGRES: "1" },
    globalSetup: "lib/testing/postgres.ts",
  },
};

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on a server, so two workers pay even on two cores.
    maxWorkers: 2,
    // A worker loads Prisma and the API once, not for each file. So a test must leave nothing behind in its process.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: "main", include: ["{lib,components}/**/*.test.ts"] } },
      // Only when asked for, as `npm test` does: one file's tests should not wait for a second database.
      ...(process.env.WITH_POSTGRES && findPostgres() ? [onPostgres] : []),
    ],
  },
});
