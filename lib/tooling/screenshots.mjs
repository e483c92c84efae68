// `npm run screenshots [GUIDE…]`: follows the guides in a browser, as `npm test` does, and retakes their pictures.
import { install } from "./install.mjs";
import { run, runPackage } from "./run.mjs";

install();
const guides = (process.argv.length > 2 ? process.argv.slice(2) : [""]).map((name) => `e2e/guides/${name}`);
const succeeded =
  run(process.execPath, ["lib/tooling/build.mjs"]) &&
  runPackage("@playwright/test", "playwright", ["test", "--workers=1", ...guides], { env: { RETAKE_PICTURES: "1" } });
process.exitCode = succeeded ? 0 : 1;
