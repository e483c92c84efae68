// Apart from the code that does them, so that the command line can list them without loading sharp.

/** The ways in which `degrade` spoils an image. */
export const DAMAGES = ["blur", "noise", "jpeg"] as const;

export type Damage = (typeof DAMAGES)[number];
