// `npm run build [STEP…]`. build.mjs imports packages, so it cannot install them itself.
import { install } from "./install.mjs";
import { run } from "./run.mjs";

install();
process.exitCode = run(process.execPath, ["lib/tooling/build.mjs", ...process.argv.slice(2)]) ? 0 : 1;
