// Apart from the schemas, so that the command line can list these without loading zod.

export const KINDS = ["pairwise", "brief-fit", "critique", "pixel"] as const;
