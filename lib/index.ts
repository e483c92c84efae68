// The package's public face. Nothing here loads Next, Prisma or sharp, or touches a file.

export { pairId } from "./contract/digest.ts";
export { journalEntrySchema, type JournalEntry } from "./contract/journal/journal-entries.ts";
export { formatLine, newMatchRow, newPairRow } from "./contract/new-rows.ts";
export { matchRowSchema, pairRowSchema, type ImageRef, type MatchRow, type PairRow } from "./contract/rows.ts";
export { validateVerdict, type HashOfFile } from "./contract/validate.ts";
export { parseVerdict } from "./contract/verdict-text.ts";
export { itemId, newVerdict, verdictSchema, type Verdict } from "./contract/verdict.ts";
export { resolveLooks, type Outcome, type Resolved } from "./ranking/outcome.ts";
export { rank, type RankReport, type RankRow, type ReportOptions } from "./ranking/report.ts";
export { rulingRow, type Decision } from "./ranking/rulings.ts";
export { fitStrengths, type Fit as StrengthFit, type FitOptions, type Game } from "./ranking/strengths.ts";
export type { Figure } from "./leaderboard/figures.ts";
export { leaderboard, type Leaderboard } from "./leaderboard/leaderboard.ts";
export type { Grouping } from "./leaderboard/selection.ts";
export type { LeaderboardRow } from "./leaderboard/standings.ts";
export { tallyBatch, type BatchFiles } from "./leaderboard/tally-batch.ts";
export type { StudyBatch } from "./leaderboard/tally.ts";
