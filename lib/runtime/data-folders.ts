/** The caches in the data directory. */
export const RENDITIONS = "renditions";
export const KEPT_RESULTS = "results";
