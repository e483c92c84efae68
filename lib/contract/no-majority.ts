/**
 * The `judge` of the two ties that put a pair up for review when imported votes have no majority. They count in the
 * ranking as any abstention does, but no judge looked, so they are no evidence about one.
 */
export const NO_MAJORITY = "votes: no majority";
