import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readJson, root } from "./run.mjs";
import { sourceFiles } from "./stamp.mjs";

const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";
const LICENCE_FILE = /^(licen[cs]e|notice)/i;
/** A package's folder, or that of a package which Next carries inside itself. */
const PACKAGE = /(node_modules\/(@[^/]+\/)?[^/]+\/)+(dist\/compiled\/(@[^/]+\/)?[^/]+\/)?/;
/** Styles and the browser's scripts have no source maps. The server renders the same components, but without these. */
const BROWSER_ONLY = [
  "node_modules/tailwindcss/",
  ...["process", "react", "react-dom", "scheduler"].map((name) => `node_modules/next/dist/compiled/${name}/`),
];

/**
 * The licences of the packages that the server's and the pages' builds copied from.
 * @type {import("./stamp.mjs").Step}
 */
export const notices = {
  inputs: () => ["dist/stamps/server", "dist/stamps/pages", "lib/tooling/build-notices.mjs"],
  outputs: [NOTICES],
  make() {
    const sections = ["Tiebreak's build holds parts of these packages.", ...bundledPackages().map(noticeOf)];
    writeFileSync(path.join(root, NOTICES), `${sections.join(`\n\n${"=".repeat(80)}\n`)}\n`);
    return true;
  },
};

/** @returns {string[]} Their folders, as the source maps name them. */
function bundledPackages() {
  const maps = ["dist", ".next/server"].flatMap(sourceFiles).filter((file) => file.endsWith(".map"));
  const folders = maps.flatMap((file) => {
    const map = readJson(file);
    const sources = map.sections?.flatMap((section) => section.map.sources) ?? map.sources;
    return sources.flatMap((source) => decodeURIComponent(source).match(PACKAGE)?.[0] ?? []);
  });
  // A package's own source map may point at a folder that was never published.
  return [...new Set([...folders, ...BROWSER_ONLY])].filter((folder) => existsSync(path.join(root, folder))).sort();
}

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const texts = readdirSync(path.join(root, folder))
    .filter((name) => LICENCE_FILE.test(name))
    .map((name) => readFileSync(path.join(root, folder, name), "utf8").trim());
  const text = texts.join("\n\n") || `It has no licence file. Its package.json says: ${licenceName(folder)}`;
  return `${folder.slice("node_modules/".length, -1)}\n\n${text}`;
}

/**
 * @param {string} folder
 * @returns {string}
 */
function licenceName(folder) {
  const { license } = readJson(`${folder}package.json`);
  if (!license) throw new Error(`${folder} is bundled, but states no licence.`);
  return license;
}
