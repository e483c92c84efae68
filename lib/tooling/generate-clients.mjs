import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { forPostgres } from "./postgres-schema.mjs";
import { root } from "./run.mjs";

const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
const sqlite = path.join(root, "prisma/schema.prisma");
const postgres = path.join(root, "prisma/postgres.generated.prisma");

writeFileSync(postgres, forPostgres(readFileSync(sqlite, "utf8")));
for (const schema of [sqlite, postgres]) {
  execFileSync(process.execPath, [prisma, "generate", "--schema", schema, "--no-hints"], {
    cwd: root,
    // Prisma would download a native engine that `generate` never runs. Naming any existing file stops that.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
    stdio: ["ignore", "ignore", "inherit"],
  });
}
