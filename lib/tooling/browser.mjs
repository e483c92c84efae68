import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { installPackages } from "./debian.mjs";
import { run, runPackage } from "./run.mjs";

/** Keeps the browser from calling home, which stalls it on a closed network. */
export const BROWSER_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;

/** @returns {string | undefined} The path of a Chromium, Chrome or Edge on this machine. */
export function findBrowser() {
  return process.env.TIEBREAK_BROWSER || [...usualPlaces(), chromium.executablePath()].find(starts);
}

/** @returns {string | undefined} A browser that is there; else Playwright's; else, for root, Debian's. */
export function provideBrowser() {
  return findBrowser() ?? installFromPlaywright() ?? installFromDebian();
}

/** @returns {string[]} */
function usualPlaces() {
  if (process.platform === "win32") {
    const folders = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] ?? []);
    const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
    return programs.flatMap((program) => folders.map((folder) => path.join(folder, program)));
  }
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return [
    ...COMMANDS.flatMap((command) => folders.map((folder) => path.join(folder, command))),
    ...["Google Chrome", "Chromium", "Microsoft Edge"].map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
  ];
}

/**
 * Being there is not enough: Ubuntu's `chromium-browser` may be a stub, and Playwright's may lack system libraries.
 * @param {string} program
 * @returns {boolean}
 */
function starts(program) {
  // On Windows, `--version` opens a window.
  return existsSync(program) && (process.platform === "win32" || run(program, ["--version"], { stdio: "ignore" }));
}

/** @returns {string | undefined} */
function installFromPlaywright() {
  console.log("No browser found. Installing Playwright's…");
  runPackage("@playwright/test", "playwright", ["install", "--no-shell", "chromium"], { timeout: DOWNLOAD_TIMEOUT_MS });
  return findBrowser();
}

/** @returns {string | undefined} */
function installFromDebian() {
  installPackages("chromium", "fonts-liberation");
  return findBrowser();
}
