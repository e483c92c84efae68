import type { NextConfig } from "next";

const config: NextConfig = {
  // The HTTP server compresses, for pages and the API alike.
  compress: false,
  poweredByHeader: false,
  // Its badge would cover the buttons in a corner. Errors still show.
  devIndicators: false,
  experimental: {
    // The development server would ask the registry for advisories at each start.
    agentUpgrade: false,
    // Next would keep a cache of static routes inside the installed package.
    isrFlushToDisk: false,
    // Loading every page's code would hold up the first one.
    preloadEntriesOnStart: false,
  },
  // `npm test` runs the type checker once, over the server's code too.
  typescript: { ignoreBuildErrors: true },
};

export default config;
