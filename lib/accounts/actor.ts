export const ROLES = ["lead", "reviewer"] as const;

export type Role = (typeof ROLES)[number];

/** Whoever makes a request. */
export interface Actor {
  id: string;
  /** Written into rulings and sign-offs. */
  name: string;
  role: Role;
  /** Their votes are kept, but do not count. */
  excluded?: boolean;
  /** The name of the API token that they used, if any. */
  token?: string;
  /** The token is a pipeline's, and may only push, pull and wait under this folder. */
  pipeline?: string;
}

/** The one user of a server without accounts. The first lead of a team takes over this id, and with it the work. */
export const SINGLE_USER: Actor = { id: "single-user", name: "lead", role: "lead" };

/** Stands for the server, in what it does with nobody asking. */
export const SERVER: Actor = { id: "server", name: "Tiebreak", role: "lead" };

/** Stands in on routes that need no sign-in. */
export const NOBODY: Actor = { id: "", name: "nobody", role: "reviewer" };

/** The author of what a command does with no server. */
export const COMMAND_LINE = "the command line";

/** The columns of a user that make an actor. */
export type ActorRow = Pick<Actor, "id" | "name" | "excluded"> & { role: string };

export function actorOf({ id, name, role, excluded }: ActorRow): Actor {
  return { id, name, role: role as Role, excluded };
}
