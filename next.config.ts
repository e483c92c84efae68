import type { NextConfig } from "next";

const config: NextConfig = {
  // Compression would buffer the event streams, and images are compressed already.
  compress: false,
  poweredByHeader: false,
  // Next would keep a cache of static routes inside the installed package.
  experimental: { isrFlushToDisk: false },
  // `npm test` runs the type checker once, over the server's code too.
  typescript: { ignoreBuildErrors: true },
};

export default config;
