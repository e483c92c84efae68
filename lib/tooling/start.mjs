// `npm start [-- DIR…]`: installs and builds what is missing, then becomes `tiebreak serve`.
// The script begins with `exec` because npm passes a signal only to its shell, and Debian's does not pass it on.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { install } from "./install.mjs";
import { root, run } from "./run.mjs";

install();
if (!run(process.execPath, ["lib/tooling/build.mjs", "clients", "server", "pages"])) process.exit(1);

// npm runs scripts in the checkout, but a relative DIR was typed somewhere else.
process.chdir(process.env.INIT_CWD || process.cwd());

// The server runs in this process, so there is no child to pass signals on to.
const cli = path.join(root, "dist", "cli.js");
process.argv.splice(1, 1, cli, "serve");
void import(pathToFileURL(cli).href);
