export type Role = "lead" | "reviewer";

/** Whoever makes a request. */
export interface Actor {
  id: string;
  /** Written into rulings and sign-offs. */
  name: string;
  role: Role;
}

/** The one user of a server without accounts. */
export const SINGLE_USER: Actor = { id: "single-user", name: "lead", role: "lead" };
