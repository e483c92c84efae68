// Builds what the package ships. npm runs this as `prepack`, and as `prepare`, the only script that an install from
// git gets. But `prepare` also follows every `npm install` in a checkout, which must stay quick.
import { realpathSync } from "node:fs";
import { install } from "./install.mjs";
import { root, run } from "./run.mjs";

const { npm_lifecycle_event: event, npm_config_local_prefix: project = root, npm_config_global: global } = process.env;
const isInstalledElsewhere = global === "true" || realpathSync(project) !== realpathSync(root);

if (event === "prepack" || isInstalledElsewhere) {
  install();
  // Standard output is npm's, for the tarball's name.
  if (!run(process.execPath, ["lib/tooling/build.mjs"], { stdio: ["ignore", 2, 2] })) process.exit(1);
}
