// `npm start [-- DIR…]`: installs and builds what is missing, then becomes `tiebreak serve`.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { followParent } from "./follow-parent.mjs";
import { install } from "./install.mjs";
import { root, run } from "./run.mjs";

if (process.env.npm_lifecycle_event) followParent();
install();
if (!run(process.execPath, ["lib/tooling/build.mjs", "clients", "server", "pages"])) process.exit(1);

// npm runs scripts in the checkout, but a relative DIR was typed somewhere else.
process.chdir(process.env.INIT_CWD || process.cwd());

// The server runs in this process, so there is no child to pass signals on to.
const cli = path.join(root, "dist", "cli.js");
process.argv.splice(1, 1, cli, "serve");
void import(pathToFileURL(cli).href);
