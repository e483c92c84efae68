// What `Records` loads when it meets a line that is not a judge's usual row.

export { journalEntrySchema } from "../../contract/journal/journal-entries.ts";
export { matchRowSchema, pairRowSchema } from "../../contract/rows.ts";
