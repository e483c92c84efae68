export const EXPORT_FORMATS = ["verdict", "bundle", "csv", "decisions", "preferences", "labels", "report"] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];
