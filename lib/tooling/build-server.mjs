import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { readJson, root } from "./run.mjs";
import { sourceFiles } from "./stamp.mjs";

/** Development dependencies are bundled, and so is zod, which is slow to load file by file. The types still need it. */
const BUNDLED = ["zod"];

const dist = path.join(root, "dist");

/**
 * The command line, the library, the API and its workers. All land directly in dist/, so that any module can find a
 * worker or the package's root from `import.meta.url`, whichever chunk it is in.
 * @type {import("./stamp.mjs").Step}
 */
export const server = {
  inputs: () => [
    ...sourceFiles("lib").filter((file) => !/^lib\/(testing|tooling)\//.test(file)),
    "lib/tooling/build-server.mjs",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
  ],
  outputs: ["dist/cli.js", "dist/index.js"],
  async make() {
    removeOldChunks();
    await build({
      absWorkingDir: root,
      entryPoints: entryPoints(),
      outdir: dist,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      // jsonc-parser's `main` is UMD, which cannot be bundled.
      mainFields: ["module", "main"],
      // Less to compile at each start. Names stay, for stack traces.
      minifyWhitespace: true,
      minifySyntax: true,
      sourcemap: true,
      sourcesContent: false,
      external: Object.keys(readJson("package.json").dependencies).filter((name) => !BUNDLED.includes(name)),
      // Commander is CommonJS, and requires Node's own modules. An ES module has no `require` for that.
      banner: { js: "var require = globalThis.process?.getBuiltinModule;" },
      logLevel: "silent",
    });
    return true;
  },
};

/** @returns {{ in: string, out: string }[]} */
function entryPoints() {
  const workers = sourceFiles("lib/runtime").filter((file) => file.endsWith("-worker.ts"));
  return [
    { in: "lib/cli/main.ts", out: "cli" },
    { in: "lib/index.ts", out: "index" },
    ...workers.map((file) => ({ in: file, out: path.basename(file, ".ts") })),
  ].filter((entry) => existsSync(path.join(root, entry.in)));
}

/** Chunks are named by their content, so old ones would pile up and be packed. */
function removeOldChunks() {
  mkdirSync(dist, { recursive: true });
  for (const name of readdirSync(dist)) {
    if (/\.js(\.map)?$/.test(name)) rmSync(path.join(dist, name));
  }
}
