import { isDriverAdapterError } from "@prisma/driver-adapter-utils";
import { errorCode, errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";

/** Prisma's codes for a server that cannot be reached, and the drivers' for a lost connection or a full disk. */
const CODES =
  /^(P10\d\d|P2024|P2028|P2037|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|57P0\d|25P03|08\d{3}|53\d{3}|DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/;
const MESSAGES =
  /SQLITE_(FULL|IOERR|BUSY|READONLY)|Connection terminated|terminating connection|\.s\.PGSQL|the database system is|is not queryable|timeout exceeded when trying to connect/;

/** Plain SQL fails with the adapter's own error, which Prisma's client has not put into its terms. */
function describe(error: unknown): { code: string; message: string } {
  if (!(error instanceof Error && isDriverAdapterError(error)))
    return { code: errorCode(error) ?? "", message: errorMessage(error) };
  const { kind, originalCode = kind, originalMessage = kind } = error.cause;
  return { code: originalCode, message: originalMessage };
}

/** better-auth wraps what the database threw. An error of our own has been explained already. */
function causesOf(error: unknown): unknown[] {
  if (isTiebreakError(error)) return [];
  return [error, ...(error instanceof Error && error.cause instanceof Error ? causesOf(error.cause) : [])];
}

/** A failure that may pass, so that a client sends its request again. Anything else comes back as it is. */
export function explainDatabaseFailure(error: unknown): unknown {
  const passing = causesOf(error)
    .map(describe)
    .find(({ code, message }) => CODES.test(code) || MESSAGES.test(message));
  if (!passing) return error;
  // Prisma's messages quote the call first, and give the cause last.
  const cause = passing.message.trim().split("\n").at(-1);
  return new TiebreakError("unavailable", "database", `the database cannot be used just now (${cause}); try again`);
}

export function servedError(): TiebreakError {
  return new TiebreakError("conflict", "database-served", "a server is using the database; stop every server first");
}
