/** What a webhook can ask to be told, each with the words for it. */
export const WEBHOOK_EVENTS = {
  "batch.needs_review": "Needs review",
  "batch.ready": "Ready to sign off",
  "batch.disputed": "Reviewers disagree",
  "batch.accepted": "Accepted",
  "batch.sent_back": "Sent back",
  "batch.rejected": "Rejected",
  "batch.stale": "Changed since sign-off",
} as const;

export type WebhookType = keyof typeof WEBHOOK_EVENTS;

export const WEBHOOK_TYPES = Object.keys(WEBHOOK_EVENTS) as [WebhookType, ...WebhookType[]];
export const WEBHOOK_FORMATS = ["json", "slack"] as const;
