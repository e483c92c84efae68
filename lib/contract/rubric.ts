// Apart from the schemas, so that a page can list these without loading zod.

export const CONFIDENCES = ["low", "medium", "high"] as const;

/** The criteria of the judge's rubric. */
export const CRITERIA = [
  "brief fit",
  "read and composition",
  "value and colour",
  "rendering integrity",
  "style coherence",
  "expressive intent",
] as const;
