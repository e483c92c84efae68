import { createRequire } from "node:module";
import path from "node:path";

/** Where the package is installed, whether this runs from the source or from the build. */
export const packageRoot = path.dirname(createRequire(import.meta.url).resolve("tiebreak-review/package.json"));
