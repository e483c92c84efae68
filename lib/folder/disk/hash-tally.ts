/** What this process has hashed so far: the long part of any command on a large batch. */
export const hashTally = { files: 0, bytes: 0 };
