import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { root } from "./run.mjs";

const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");

execFileSync(process.execPath, [prisma, "generate", "--schema", "prisma/schema.prisma", "--no-hints"], {
  cwd: root,
  // Prisma would download a native engine that `generate` never runs. Naming any existing file stops that.
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
  stdio: ["ignore", "ignore", "inherit"],
});
