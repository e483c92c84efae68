export const LINK_KINDS = ["first-lead", "invitation", "reset"] as const;

export type LinkKind = (typeof LINK_KINDS)[number];
