import { TiebreakError } from "../../contract/error.ts";
import { SIGN_IN_FAILURES, type SignInFailure } from "../../contract/sign-in-failures.ts";

export function signInRefusal(code: SignInFailure): TiebreakError {
  return new TiebreakError(code === "provider-failed" ? "unavailable" : "forbidden", code, SIGN_IN_FAILURES[code]);
}
