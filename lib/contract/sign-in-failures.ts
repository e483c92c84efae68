/** Why a sign-in through a provider can fail. An address carries only the code, so nobody can put words on the page. */
export const SIGN_IN_FAILURES = {
  "wrong-state": "This sign-in was not begun in this browser, or it took too long. Try again.",
  "code-refused": "The sign-in has run out, or was used already. Try again.",
  denied: "The sign-in was cancelled, or the provider did not allow it.",
  "provider-failed":
    "The provider could not be reached, or its answer could not be used. The server’s log has the cause.",
  "no-email": "The provider did not give your email address. Ask whoever runs this server.",
  "unverified-email": "The provider has not verified your email address. Verify it there, and try again.",
  "wrong-domain": "Your email address is not in a domain that may sign in here. Try another account.",
  "wrong-group": "You are not in a group that may sign in here. Ask whoever runs this server.",
  "other-identity": "Somebody else at the provider already signs in here with your email address. Ask a lead.",
  removed: "You were removed from this team. To come back, ask a lead for an invitation.",
  "not-invited": "You have no account here. Ask a lead for an invitation.",
  "no-lead": "This team has no lead yet. The link that makes the first one is printed when the server starts.",
  "dead-link": "Your invitation was used, withdrawn or has run out. Ask a lead for a new one.",
  taken: "Another sign-in of yours was under way at the same moment. Try again.",
} as const;

export type SignInFailure = keyof typeof SIGN_IN_FAILURES;

export const SIGN_IN_FAILED_PAGE = "/sign-in-failed";

export function isSignInFailure(code: unknown): code is SignInFailure {
  return typeof code === "string" && Object.hasOwn(SIGN_IN_FAILURES, code);
}

const LONGEST_PATH = 1500;

/** The path if it leads to a page of this server, and else the first page. */
export function ownPage(path: unknown): string {
  const isOwn = typeof path === "string" && path.length <= LONGEST_PATH && /^\/(?![/\\])[!-~]*$/.test(path);
  return isOwn ? path : "/";
}
