import { build } from "esbuild";
import { root } from "./run.mjs";

/**
 * The checkout's files that these ones load when they run, themselves included. Imports of types do not count.
 * @param {string[]} entryPoints
 * @returns {Promise<string[]>}
 */
export async function importedFiles(entryPoints) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    splitting: true,
    loader: { ".css": "empty", ".svg": "empty", ".png": "empty" },
    outdir: "dist",
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  return Object.keys(metafile.inputs);
}
