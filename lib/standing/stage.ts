export const STAGES = [
  "broken",
  "uncompared",
  "judging",
  "review",
  "decide",
  "ready",
  "sent-back",
  "accepted",
  "rejected",
  "stale",
  "archived",
] as const;

export type Stage = (typeof STAGES)[number];

export const ACTIONS = ["repair", "compare", "wait", "review", "decide", "accept", "reopen"] as const;

export interface NextAction {
  action: (typeof ACTIONS)[number];
  /** For a button. */
  label: string;
}

/** The part of a standing that names no image, so a reviewer may see it. */
export interface BlindStanding {
  stage: Stage;
  /** One whole sentence. */
  headline: string;
  /** Null once the batch is done with. */
  next: NextAction | null;
}

/** Of a batch of which no snapshot can be made. */
export const UNREADABLE: BlindStanding = {
  stage: "broken",
  headline: "This batch cannot be read.",
  next: { action: "repair", label: "See why" },
};

export const ARCHIVED_STANDING: BlindStanding = { stage: "archived", headline: "This batch is archived.", next: null };

export function blindStanding({ stage, headline, next }: BlindStanding): BlindStanding {
  return { stage, headline, next };
}
