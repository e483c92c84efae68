/** What went wrong, in terms that the API turns into a status and the command line into an exit code. */
export type ErrorKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not-found"
  | "conflict"
  | "too-large"
  | "unreadable"
  | "too-many"
  | "unavailable";

/** A failure whose message is written for the person who caused or must mend it. */
export class TiebreakError extends Error {
  override readonly name = "TiebreakError";

  constructor(
    readonly kind: ErrorKind,
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** Matches by name, since each bundle may hold its own copy of the class. */
export function isTiebreakError(error: unknown): error is TiebreakError {
  return error instanceof Error && error.name === "TiebreakError";
}

/** The `code` of a Tiebreak, Node or database error. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Object && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
