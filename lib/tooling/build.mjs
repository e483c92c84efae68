// Usage: node lib/tooling/build.mjs [STEP…]. With no step named, all of them.
import { rmSync } from "node:fs";
import path from "node:path";
import { notices } from "./build-notices.mjs";
import { server } from "./build-server.mjs";
import { importedFiles } from "./imported-files.mjs";
import { fail, root, run, runPackage } from "./run.mjs";
import { makeIfStale, sourceFiles } from "./stamp.mjs";

/** @type {import("./stamp.mjs").Step} */
const clients = {
  inputs: () => ["prisma/schema.prisma", "lib/tooling/generate-clients.mjs", "package-lock.json"],
  outputs: ["lib/db/generated/sqlite", "lib/db/generated/postgres"],
  make: () => run(process.execPath, ["lib/tooling/generate-clients.mjs"]),
};

/** @type {import("./stamp.mjs").Step} */
const types = {
  inputs: async () => [...(await server.inputs()), "lib/tooling/tsconfig.types.json"],
  outputs: ["dist/types/index.d.ts"],
  make() {
    rmSync(path.join(root, "dist", "types"), { recursive: true, force: true });
    return runPackage("typescript", "tsc", ["--project", "lib/tooling/tsconfig.types.json"]);
  },
};

/**
 * The slow step. The API is compiled with the server, so only what the pages really import makes it run again.
 * @type {import("./stamp.mjs").Step}
 */
const pages = {
  inputs: async () => [
    ...(await importedFiles(sourceFiles("app").filter((file) => /\.tsx?$/.test(file)))),
    ...["app", "components", "public"],
    ...["next.config.ts", "postcss.config.mjs", "tsconfig.json", "package-lock.json"],
  ],
  outputs: [".next/BUILD_ID"],
  make: () => runPackage("next", "next", ["build"], { env: { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" } }),
};

const steps = Object.entries({ clients, server, types, pages, notices });
const names = steps.map(([name]) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : names;

for (const name of wanted) {
  if (!names.includes(name)) fail(`There is no step "${name}". The steps are ${names.join(", ")}.`);
}
for (const [name, step] of steps.filter(([name]) => wanted.includes(name))) {
  const made = await makeIfStale(name, step).catch((error) => fail(error.message));
  if (!made) fail(`The ${name} could not be built.`);
}
