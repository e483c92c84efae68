import { errorCode, errorMessage, TiebreakError } from "../contract/error.ts";

/** Prisma's codes for a server that cannot be reached, and the drivers' for a lost connection or a full disk. */
const CODES = /^(P10\d\d|P2024|P2028|P2037|ECONNREFUSED|ECONNRESET|57P0\d|08\d{3}|53\d{3})$/;
const MESSAGES =
  /SQLITE_(FULL|IOERR|BUSY|READONLY)|Connection terminated|terminating connection|\.s\.PGSQL|the database system is/;

/** A failure that may pass, so that a client sends its request again. Anything else comes back as it is. */
export function explainDatabaseFailure(error: unknown): unknown {
  const message = errorMessage(error);
  if (!CODES.test(errorCode(error) ?? "") && !MESSAGES.test(message)) return error;
  // Prisma's messages quote the call first, and give the cause last.
  const cause = message.trim().split("\n").at(-1);
  return new TiebreakError("unavailable", "database", `the database cannot be used just now (${cause}); try again`);
}
