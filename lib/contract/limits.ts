const MEBIBYTE = 1024 * 1024;

/** The limits on input. docs/reference/limits.md explains them to users. */
export const LIMITS = {
  pixelsPerImage: 16_384 * 16_384,
  bytesPerImage: 512 * MEBIBYTE,
  /** The cache of renditions; those unused the longest go first. */
  bytesOfRenditions: 4096 * MEBIBYTE,
  /** What a generator wrote is looked for within this much of a PNG. */
  bytesOfPngText: 8 * MEBIBYTE,
  /** In the graph that ComfyUI wrote. */
  nodesPerGraph: 1000,
  bytesPerLine: MEBIBYTE,
  bytesPerVerdict: 64 * MEBIBYTE,
  bytesPerRequest: MEBIBYTE,
  /** As sent, and also unpacked. */
  bytesPerUpload: 2048 * MEBIBYTE,
  filesPerUpload: 50_000,
  foldersDeepPerUpload: 32,
  bytesPerImport: 64 * MEBIBYTE,
  rowsPerImport: 250_000,
  /** Empty ones included, of which a spreadsheet may save a million. */
  linesPerImport: 2_000_000,
  /** In each section of the HTML report. */
  picturesPerReport: 200,
  /** In a round robin of which only the verdict came. */
  imagesRankedFromTotals: 1000,
  /** A longer brief is shown as plain text, since some Markdown takes quadratic time to read. */
  briefAsMarkdown: 20_000,
  /** On screen and in the report. The subject covers them all. */
  referencesShown: 50,
  /** In each call of a model. */
  referencesJudged: 6,
  bytesPerPrompt: 100_000,
  /** Each of a push's records, such as matches.jsonl. */
  bytesPerPushedRecord: 256 * MEBIBYTE,
  /** The list of a push's files. */
  bytesPerPushList: 32 * MEBIBYTE,
  /** Also the groups of a leaderboard. */
  sourcesPerLeaderboard: 100,
  /** A batch with more of either is left out of leaderboards, since its tally is stored after every vote. */
  imagesPerPrompt: 1000,
  pairsPerPrompt: 20_000,
  answersPerStudy: 100_000,
  webhooks: 100,
  jsonDepth: 100,
  noteLength: 4000,
  nameLength: 80,
  shortestPassword: 10,
  longestPassword: 128,
  /** Wrong passwords for one account, within the minutes below. */
  passwordAttempts: 10,
  passwordAttemptMinutes: 5,
  /** For their turn to be hashed, over all accounts. */
  passwordsWaiting: 200,
  signInDays: 30,
  providerSignInMinutes: 15,
  invitationDays: 7,
  resetDays: 1,
  /** The hard fails of an image, and the steps of a composition. */
  listLength: 100,
} as const;
