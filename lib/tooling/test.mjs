// `npm test`: installs what is missing, runs every check, and ends with one line of totals.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { install } from "./install.mjs";
import { provideNginx } from "./nginx.mjs";
import { providePostgres } from "./postgres.mjs";
import { readJson, run, runPackage } from "./run.mjs";
import { lastLine, tallyPlaywright, tallyVitest } from "./tally.mjs";

/** @typedef {{ succeeded: boolean, tests?: import("./tally.mjs").Tally }} Outcome */

// No rule looks at another file, so one that has not changed need not be read again.
const ESLINT_CACHE = ["--cache", "--cache-location", "node_modules/.cache/eslint/"];

/** @type {(Outcome & { name: string, seconds: number })[]} */
const stages = [];

// With "production", the tests would load other builds of their libraries.
delete process.env.NODE_ENV;
install();
void import("./browser.mjs").then(({ provideBrowser }) => {
  runStages(provideBrowser);
  printTotals();
});

/** @param {() => string | undefined} provideBrowser */
function runStages(provideBrowser) {
  const hasBrowser = check("Browser", () => chooseBrowser(provideBrowser()));
  providePostgres();
  provideNginx();
  // Generated code is imported by the source, so the checks need it too.
  check("Database clients", () => run(process.execPath, ["lib/tooling/build.mjs", "clients"]));
  check("Format", () => runPackage("prettier", "prettier", ["--check", "--cache", "."]));
  check("ESLint", () => runPackage("eslint", "eslint", ["--max-warnings", "0", ...ESLINT_CACHE, "."]));
  check("Layers", () => runPackage("dependency-cruiser", "depcruise", ["app", "components", "lib", "-T", "err-long"]));
  check("Types", () => runPackage("typescript", "tsc", ["--noEmit"]));
  // Both kinds of test start the built command line. An old build would prove nothing.
  if (!check("Build", () => run(process.execPath, ["lib/tooling/build.mjs"]))) return;

  suite("Vitest", tallyVitest, (report) =>
    runPackage("vitest", "vitest", ["run", "--reporter=default", "--reporter=json", `--outputFile.json=${report}`], {
      env: { WITH_POSTGRES: "1" },
    }),
  );
  if (!hasBrowser) return;
  suite("Playwright", tallyPlaywright, (report) =>
    runPackage("@playwright/test", "playwright", ["test", "--forbid-only", "--reporter=list,json"], {
      env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    }),
  );
}

/**
 * @param {string | undefined} browser
 * @returns {boolean}
 */
function chooseBrowser(browser) {
  if (browser) process.env.TIEBREAK_BROWSER = browser;
  console.log(browser ?? "Install Chrome, Chromium or Edge, or set TIEBREAK_BROWSER to the path of one.");
  return browser !== undefined;
}

/**
 * @param {string} name
 * @param {() => Outcome} work
 * @returns {boolean}
 */
function stage(name, work) {
  console.log(`\n== ${name}`);
  const started = Date.now();
  const outcome = work();
  stages.push({ ...outcome, name, seconds: Math.round((Date.now() - started) / 1000) });
  return outcome.succeeded;
}

/**
 * @param {string} name
 * @param {() => boolean} work
 * @returns {boolean}
 */
function check(name, work) {
  return stage(name, () => ({ succeeded: work() }));
}

/**
 * @template Report
 * @param {string} name
 * @param {(report: Report) => import("./tally.mjs").Tally} tally
 * @param {(reportFile: string) => boolean} runTests
 */
function suite(name, tally, runTests) {
  stage(name, () => {
    const folder = mkdtempSync(path.join(tmpdir(), "tiebreak-report-"));
    const report = path.join(folder, "report.json");
    const exitedWell = runTests(report);
    const tests = existsSync(report) ? tally(readJson(report)) : undefined;
    rmSync(folder, { recursive: true });
    return { succeeded: exitedWell && tests?.failed === 0, tests };
  });
}

function printTotals() {
  console.log();
  for (const { name, succeeded, seconds } of stages)
    console.log(`${succeeded ? "ok  " : "FAIL"} ${name} (${seconds} s)`);
  console.log(lastLine(stages));
  process.exitCode = stages.every((stage) => stage.succeeded) ? 0 : 1;
}
