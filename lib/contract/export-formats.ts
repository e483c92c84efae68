export const EXPORT_FORMATS = [
  "verdict",
  "bundle",
  "csv",
  "decisions",
  "preferences",
  "labels",
  "parquet",
  "report",
] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Those that are rows, and so can hold many batches; and the report, which for a study is its leaderboard. */
export const STUDY_FORMATS = [
  "parquet",
  "preferences",
  "labels",
  "decisions",
  "csv",
  "report",
] as const satisfies ExportFormat[];

export type StudyFormat = (typeof STUDY_FORMATS)[number];

/** Those that can be limited to people's rulings. The last two hold nothing else anyway. */
export const FILTERED_FORMATS: readonly ExportFormat[] = ["parquet", "preferences", "labels", "decisions"];
